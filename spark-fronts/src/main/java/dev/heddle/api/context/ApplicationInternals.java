package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.DirectLocalFileSystem;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import dev.heddle.fronts.hadoop.MagicCommitter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.JobArtifactSet;
import org.apache.spark.JobArtifactState;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil$;
import org.apache.spark.util.HeddleLocalFileSystem;
import scala.Option;

/** Gives an application the defaults and sessions of the home's Spark. */
public final class ApplicationInternals {
  private ApplicationInternals() {}

  /** Adds the settings that Spark's libraries expect of a context, unless they are set. */
  public static void addDefaults(SparkConf conf) {
    MagicCommitter.chooseIfWanted(conf);
  }

  static Configuration hadoopConfiguration(Settings settings) {
    SparkConf conf = new SparkConf(false);
    settings.asMap().forEach(conf::set);
    Configuration configuration =
        HadoopConfigurations.forApplication(
            settings, () -> SparkHadoopUtil$.MODULE$.newConfiguration(conf));
    if (DirectLocalFileSystem.class.getName().equals(configuration.get("fs.file.impl"))) {
      configuration.set("fs.file.impl", HeddleLocalFileSystem.class.getName());
    }
    return configuration;
  }

  /** The session that this thread works for, if it keeps its own jars and files. */
  static Optional<SessionJars.Session> session() {
    Option<JobArtifactState> state = JobArtifactSet.getCurrentJobArtifactState();
    if (state.isEmpty()) {
      return Optional.empty();
    }
    Option<String> classes = state.get().replClassDirUri();
    return Optional.of(
        new SessionJars.Session(
            state.get().uuid(), classes.isEmpty() ? null : Path.of(URI.create(classes.get()))));
  }
}
