package dev.heddle.driver.hadoop;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.DirectLocalFileSystem;
import java.io.File;
import java.net.URL;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** Hadoop's configuration, from the site's files and {@code spark.hadoop.*}. */
public final class HadoopConfigurations {
  private HadoopConfigurations() {}

  /** The configuration with which the application reads and writes. */
  public static Configuration forApplication(Settings settings) {
    return forApplication(settings, () -> asSparkMakesIt(settings));
  }

  /** The application's configuration, built on the one that a Spark home's classes make. */
  public static Configuration forApplication(Settings settings, Supplier<Configuration> sparks) {
    // Registers hdfs-site.xml now: a later registration makes every Configuration parse again.
    HdfsConfiguration.init();
    Configuration configuration = sparks.get();
    S3Access.addSubmitters(configuration);
    speedUpFileSystems(configuration, settings);
    return configuration;
  }

  private static Configuration asSparkMakesIt(Settings settings) {
    Configuration configuration = new Configuration();
    overrideSiteFiles(configuration, S3Access.ofEnvironment());
    configuration.setInt("io.file.buffer.size", settings.get(FileSettings.BUFFER_BYTES));
    // Hadoop's default moves a task's files into the output at once, where no abort removes them.
    configuration.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
    for (Map.Entry<String, String> entry : settings.family(ApplicationSettings.HADOOP).entrySet()) {
      configuration.set(entry.getKey(), entry.getValue(), "spark.hadoop.*");
    }
    for (Map.Entry<String, String> entry : settings.family(FileSettings.HIVE).entrySet()) {
      configuration.set("hive." + entry.getKey(), entry.getValue(), "spark.hive.*");
    }
    return configuration;
  }

  /** The configuration with which Heddle itself finds and fetches the application's resources. */
  public static Configuration forResources(Settings settings) {
    HdfsConfiguration.init();
    Configuration configuration = new Configuration();
    configuration.addResource("yarn-site.xml");
    adapt(configuration, settings);
    return configuration;
  }

  /** Prepares a configuration for Heddle's own calls. */
  public static void adapt(Configuration configuration, Settings settings) {
    S3Access.addSubmitters(configuration);
    overrideSiteFiles(configuration, S3Access.ofEnvironment());
    settings.family(ApplicationSettings.HADOOP).forEach(configuration::set);
    speedUpFileSystems(configuration, settings);
  }

  /** Sets what Spark sets before {@code spark.hadoop.*}, in its order. */
  static void overrideSiteFiles(Configuration configuration, Map<String, String> s3Access) {
    s3Access.forEach((key, value) -> configuration.set(key, value, "the environment"));
    URL hiveSite = configuration.getResource("hive-site.xml");
    if (hiveSite != null) {
      Configuration hive = new Configuration(false);
      hive.addResource(hiveSite);
      hive.forEach(entry -> configuration.set(entry.getKey(), entry.getValue(), "hive-site.xml"));
    }
    nameHadoopsGcsConnector(configuration);
  }

  /** Heddle's defaults name no connector for gs://. Google's registers itself, but not Hadoop's. */
  private static void nameHadoopsGcsConnector(Configuration configuration) {
    String connector = "org.apache.hadoop.fs.gs.GoogleHadoopFileSystem";
    if (configuration.getResource(connector.replace('.', '/') + ".class") != null) {
      configuration.setIfUnset("fs.gs.impl", connector);
    }
  }

  /** Every configuration needs this, since Hadoop caches the first file system that it opens. */
  private static void speedUpFileSystems(Configuration configuration, Settings settings) {
    Map<String, String> given = settings.family(ApplicationSettings.HADOOP);
    // Closing a file waits for the NameNode to hear of its last block, by default in 400 ms steps.
    String delay = "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
    configuration.set(delay, given.getOrDefault(delay, "5"));
    // Each wait doubles, so seven more retries keep the total wait about as long as the site's.
    String retries = "dfs.client.block.write.locateFollowingBlock.retries";
    if (!given.containsKey(retries)) {
      configuration.setInt(retries, configuration.getInt(retries, 5) + 7);
    }
    if (File.separatorChar == '/') {
      configuration.setIfUnset("fs.file.impl", DirectLocalFileSystem.class.getName());
    }
  }
}
