package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;

/** A seam: beside a Spark home, it gives an application the defaults and sessions of that Spark. */
public final class ApplicationInternals {
  private ApplicationInternals() {}

  /** Adds what a context sets for Spark's libraries, unless the program has. */
  public static void addDefaults(SparkConf conf) {}

  static Configuration hadoopConfiguration(Settings settings) {
    return HadoopConfigurations.forApplication(settings);
  }

  /** The session that this thread works for, if it keeps its own jars and files. */
  static Optional<SessionJars.Session> session() {
    return Optional.empty();
  }
}
