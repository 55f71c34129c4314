package dev.heddle.driver.hadoop;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.DirectLocalFileSystem;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** Hadoop's configuration, from the site's files and {@code spark.hadoop.*}. */
public final class HadoopConfigurations {
  private HadoopConfigurations() {}

  /** What the application reads and writes with. */
  public static Configuration forApplication(Settings settings) {
    return forApplication(settings, () -> asSparkMakesIt(settings));
  }

  /** The same, from the configuration that a Spark home makes. */
  public static Configuration forApplication(Settings settings, Supplier<Configuration> sparks) {
    // Registers hdfs-site.xml now: a later registration makes every Configuration parse again.
    HdfsConfiguration.init();
    Configuration configuration = sparks.get();
    speedUpFileSystems(configuration, settings);
    return configuration;
  }

  private static Configuration asSparkMakesIt(Settings settings) {
    Configuration configuration = new Configuration();
    configuration.addResource("hive-site.xml");
    passOnS3Access(configuration, System.getenv());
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

  /** What Heddle itself finds and fetches the application's resources with. */
  public static Configuration forResources(Settings settings) {
    HdfsConfiguration.init();
    Configuration configuration = new Configuration();
    configuration.addResource("yarn-site.xml");
    adapt(configuration, settings);
    return configuration;
  }

  /** Prepares a configuration for Heddle's own calls. */
  public static void adapt(Configuration configuration, Settings settings) {
    settings.family(ApplicationSettings.HADOOP).forEach(configuration::set);
    speedUpFileSystems(configuration, settings);
  }

  /** Executors lack the driver's environment, so its S3 variables go in the configuration. */
  private static void passOnS3Access(Configuration configuration, Map<String, String> environment) {
    String endpoint = environment.get("AWS_ENDPOINT_URL");
    if (endpoint != null) {
      configuration.set("fs.s3a.endpoint", endpoint);
    }
    String id = environment.get("AWS_ACCESS_KEY_ID");
    String secret = environment.get("AWS_SECRET_ACCESS_KEY");
    if (id == null || secret == null) {
      return;
    }
    for (String scheme : List.of("s3", "s3n")) {
      configuration.set("fs." + scheme + ".awsAccessKeyId", id);
      configuration.set("fs." + scheme + ".awsSecretAccessKey", secret);
    }
    configuration.set("fs.s3a.access.key", id);
    configuration.set("fs.s3a.secret.key", secret);
    String token = environment.get("AWS_SESSION_TOKEN");
    if (token != null) {
      configuration.set("fs.s3a.session.token", token);
    }
  }

  /** Every configuration needs this, since the first to open a file system decides for the JVM. */
  private static void speedUpFileSystems(Configuration configuration, Settings settings) {
    Map<String, String> given = settings.family(ApplicationSettings.HADOOP);
    // Closing a file waits for the NameNode to hear of its last block, by default in 400 ms steps.
    String delay = "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
    configuration.set(delay, given.getOrDefault(delay, "5"));
    // Each wait doubles, so seven more of them keep the site's patience in all.
    String retries = "dfs.client.block.write.locateFollowingBlock.retries";
    if (!given.containsKey(retries)) {
      configuration.setInt(retries, configuration.getInt(retries, 5) + 7);
    }
    if (File.separatorChar == '/') {
      configuration.setIfUnset("fs.file.impl", DirectLocalFileSystem.class.getName());
    }
  }
}
