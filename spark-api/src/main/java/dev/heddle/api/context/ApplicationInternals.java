package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives an
 * application that Spark's defaults and sessions.
 */
public final class ApplicationInternals {
  private ApplicationInternals() {}

  /** Adds the settings that Spark's libraries expect of a context, unless they are set. */
  public static void addDefaults(SparkConf conf) {}

  static Configuration hadoopConfiguration(Settings settings) {
    return HadoopConfigurations.forApplication(settings);
  }

  /** The session that this thread works for, if it keeps its own jars and files. */
  static Optional<SessionJars.Session> session() {
    return Optional.empty();
  }
}
