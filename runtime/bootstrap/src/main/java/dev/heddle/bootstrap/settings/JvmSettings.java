package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;
import static dev.heddle.bootstrap.settings.SettingType.WORDS;

import java.util.List;

/** How the JVMs of the driver and the executors start. */
public final class JvmSettings {
  public static final Setting<List<String>> DRIVER_DEFAULT_OPTIONS =
      new Setting<>(
          "spark.driver.defaultJavaOptions",
          WORDS,
          "",
          "A site's JVM options for the driver, placed before the extra ones.");
  public static final Setting<List<String>> DRIVER_OPTIONS =
      new Setting<>("spark.driver.extraJavaOptions", WORDS, "", "JVM options for the driver.");
  public static final Setting<String> DRIVER_CLASS_PATH =
      new Setting<>(
          "spark.driver.extraClassPath",
          TEXT,
          "",
          "Class path entries for the driver, ahead of the application's jars.");
  public static final Setting<String> DRIVER_LIBRARY_PATH =
      new Setting<>(
          "spark.driver.extraLibraryPath",
          TEXT,
          "",
          "Directories of native libraries for the driver.");
  public static final Setting<Boolean> DRIVER_USER_FIRST =
      new Setting<>(
          "spark.driver.userClassPathFirst",
          BOOLEAN,
          "false",
          "Lets the application's jars override Hadoop, Kryo and logging on the driver.");
  public static final Setting<String> DRIVER_ENVIRONMENT =
      new Setting<>(
          "spark.yarn.appMasterEnv.*",
          TEXT,
          null,
          "Sets an environment variable of the driver in cluster mode.");
  public static final Setting<Boolean> DRIVER_OWN_PROCESSORS =
      new Setting<>(
          "spark.driver.limitActiveProcessorCount.enabled",
          BOOLEAN,
          "false",
          "In cluster mode, availableProcessors() gives spark.driver.cores and not the host's.");
  public static final Setting<List<String>> EXECUTOR_DEFAULT_OPTIONS =
      new Setting<>(
          "spark.executor.defaultJavaOptions",
          WORDS,
          "",
          "A site's JVM options for executors, placed before the extra ones.");
  public static final Setting<List<String>> EXECUTOR_OPTIONS =
      new Setting<>(
          "spark.executor.extraJavaOptions",
          WORDS,
          "",
          "JVM options for executors. {{APP_ID}} and {{EXECUTOR_ID}} are replaced.");
  public static final Setting<String> EXECUTOR_CLASS_PATH =
      new Setting<>(
          "spark.executor.extraClassPath",
          TEXT,
          "",
          "Class path entries for executors, ahead of the application's jars.");
  public static final Setting<String> EXECUTOR_LIBRARY_PATH =
      new Setting<>(
          "spark.executor.extraLibraryPath",
          TEXT,
          "",
          "Directories of native libraries for executors.");
  public static final Setting<Boolean> EXECUTOR_USER_FIRST =
      new Setting<>(
          "spark.executor.userClassPathFirst",
          BOOLEAN,
          "false",
          "Lets the application's jars override Hadoop, Kryo and logging on executors.");
  public static final Setting<String> EXECUTOR_ENVIRONMENT =
      new Setting<>(
          "spark.executorEnv.*", TEXT, null, "Sets an environment variable of the executors.");
  public static final Setting<Boolean> EXECUTOR_OWN_PROCESSORS =
      new Setting<>(
          "spark.executor.limitActiveProcessorCount.enabled",
          BOOLEAN,
          "false",
          "On executors, availableProcessors() gives spark.executor.cores and not the host's.");

  private JvmSettings() {}
}
