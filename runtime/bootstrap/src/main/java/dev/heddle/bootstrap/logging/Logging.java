package dev.heddle.bootstrap.logging;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.LogSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.event.Level;

/** What is logged unless the user supplies a Log4j configuration. */
public final class Logging {
  /** Spark's libraries, and those that they call, log every plan and file at INFO. */
  private static final List<String> SPARKS_LOGGERS =
      List.of(
          "org.apache.spark",
          "org.sparkproject",
          "org.apache.parquet",
          "org.apache.orc",
          "org.apache.arrow",
          "org.apache.hive",
          "hive",
          "DataNucleus",
          "breeze",
          "dev.ludovic");

  /** The engine and its libraries; the application's own loggers are at INFO. */
  static final List<Map.Entry<String, Level>> QUIET_LOGGERS = quietLoggers();

  /** Once Log4j has started, anyone may have changed its levels. */
  static volatile boolean log4jStarted;

  private Logging() {}

  private static List<Map.Entry<String, Level>> quietLoggers() {
    List<Map.Entry<String, Level>> loggers = new ArrayList<>();
    Collections.addAll(
        loggers,
        // Narrower names come first.
        Map.entry("org.apache.hadoop.util.NativeCodeLoader", Level.ERROR),
        Map.entry("org.apache.hadoop.metrics2", Level.ERROR),
        // This logger warns of every standby master. Its other warnings are thrown as well.
        Map.entry("org.apache.hadoop.ipc.Client", Level.ERROR),
        // This logger warns of an older name that Heddle's defaults use for a credentials provider.
        Map.entry("org.apache.hadoop.fs.s3a.auth.CredentialProviderListFactory", Level.ERROR),
        Map.entry("org.apache.hadoop", Level.WARN),
        Map.entry("SecurityLogger", Level.WARN),
        Map.entry("io.netty", Level.WARN),
        Map.entry("io.grpc", Level.WARN),
        Map.entry("dev.heddle", Level.WARN));
    if (Arrangement.current().hasSparkLibraries()) {
      for (String name : SPARKS_LOGGERS) {
        loggers.add(Map.entry(name, Level.WARN));
      }
    }
    return loggers;
  }

  /** Sets the level of the root logger and, unless the user configured Log4j, of the engine's. */
  public static void setLevel(String name) {
    String level = LogSettings.LEVEL.parse(name, "The log level");
    Configurator.setRootLevel(org.apache.logging.log4j.Level.valueOf(level));
    if (!isConfiguredByUser()) {
      for (Map.Entry<String, Level> logger : QUIET_LOGGERS) {
        if (logger.getValue() == Level.WARN) {
          Configurator.setLevel(logger.getKey(), level);
        }
      }
    }
  }

  /**
   * Call this before interrupting a thread that may log. Log4j is broken for good if the thread
   * that looks for its implementation is interrupted, so this finishes the search first.
   */
  public static void prepareForInterrupts() {
    LogManager.getFactory();
  }

  static boolean isConfiguredByUser() {
    for (String property :
        List.of("log4j2.configurationFile", "log4j.configurationFile", "log4j.configuration")) {
      if (System.getProperty(property) != null) {
        return true;
      }
    }
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    ClassLoader loader = context != null ? context : Logging.class.getClassLoader();
    for (String file :
        List.of(
            "log4j2.properties",
            "log4j2.xml",
            "log4j2.json",
            "log4j2-test.properties",
            "log4j2-test.xml")) {
      if (loader.getResource(file) != null) {
        return true;
      }
    }
    return System.getenv("LOG4J_CONFIGURATION_FILE") != null;
  }
}
