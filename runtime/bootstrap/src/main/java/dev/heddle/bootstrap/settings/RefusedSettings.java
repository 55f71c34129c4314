package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

import java.util.List;

/**
 * Settings that change what a program does on Spark, and that Heddle cannot honour. Any value but
 * the default is refused, and the setting's meaning is shown as the reason and the remedy.
 */
public final class RefusedSettings {
  private static final String NO_RESOURCES =
      "Heddle schedules only cores and memory. Remove the amount, or use Spark.";

  public static final Setting<List<String>> PLUGINS =
      new Setting<>(
          "spark.plugins",
          LIST,
          "",
          "Heddle runs no plugins. If the program works without them, add --conf spark.plugins=");
  public static final Setting<String> API_MODE =
      new Setting<>(
          "spark.api.mode",
          SettingType.oneOf("classic", "connect"),
          "classic",
          "Heddle has no Spark Connect. Set it to classic, or use Spark.");
  public static final Setting<String> REMOTE =
      new Setting<>(
          "spark.remote", TEXT, "", "Heddle has no Spark Connect. Remove it, or use Spark.");
  public static final Setting<Boolean> CONTEXT_IN_TASKS =
      flag("spark.executor.allowSparkContext", "A task cannot start a context.");
  public static final Setting<Boolean> CACHE_VISIBILITY =
      flag(
          "spark.rdd.cache.visibilityTracking.enabled",
          "A cached partition is used even if the task that cached it failed later.");
  public static final Setting<Boolean> KEEP_STAGING =
      flag("spark.yarn.preserve.staging.files", "The staging directory is always removed.");
  public static final Setting<Boolean> EXIT_WITH_APPLICATION =
      flag(
          "spark.yarn.am.clientModeExitOnError",
          "When YARN ends the application, its jobs fail, but the driver's JVM is not stopped.");
  public static final Setting<Boolean> DIRECT_CREDENTIALS =
      flag(
          "spark.security.directCredentialProviders.enabled",
          "Token providers are called only under Kerberos.");
  public static final Setting<String> TOKEN_CONFIGURATION =
      new Setting<>(
          "spark.yarn.am.tokenConfRegex",
          TEXT,
          "",
          "The ResourceManager is sent no settings to renew tokens with. Remove it, and list the"
              + " other clusters in spark.yarn.kerberos.renewal.excludeHadoopFileSystems.");
  public static final Setting<String> DRIVER_DEFAULT_CLASS_PATH =
      new Setting<>(
          "spark.driver.defaultExtraClassPath",
          TEXT,
          "",
          "Move its entries to spark.driver.extraClassPath.");
  public static final Setting<String> EXECUTOR_DEFAULT_CLASS_PATH =
      new Setting<>(
          "spark.executor.defaultExtraClassPath",
          TEXT,
          "",
          "Move its entries to spark.executor.extraClassPath.");
  public static final Setting<String> HIDDEN_NAMES =
      new Setting<>(
          "spark.sql.files.ignoredPathSegmentRegex",
          TEXT,
          "^[._]",
          "Without Spark's libraries, a session always skips these names. Remove it, or set SPARK_HOME.");
  public static final Setting<Boolean> ARCHIVE_READER =
      new Setting<>(
          "spark.sql.files.archive.reader.enabled",
          BOOLEAN,
          "false",
          "Without Spark's libraries, a session does not look into archives. Set it to false, or set SPARK_HOME.");
  public static final Setting<String> DRIVER_RESOURCES = resources("spark.driver.resource.*");
  public static final Setting<String> EXECUTOR_RESOURCES = resources("spark.executor.resource.*");
  public static final Setting<String> TASK_RESOURCES = resources("spark.task.resource.*");
  public static final Setting<String> YARN_DRIVER_RESOURCES =
      resources("spark.yarn.driver.resource.*");
  public static final Setting<String> YARN_EXECUTOR_RESOURCES =
      resources("spark.yarn.executor.resource.*");

  private RefusedSettings() {}

  private static Setting<Boolean> flag(String key, String reason) {
    return new Setting<>(key, BOOLEAN, "false", reason + " Set it to false, or use Spark.");
  }

  private static Setting<String> resources(String family) {
    return new Setting<>(family, TEXT, null, NO_RESOURCES);
  }

  /** Whether a value turns on the feature behind one of these settings, and so must be refused. */
  static boolean asksForMore(Setting<?> setting, String key, Object value) {
    String harmless = setting.defaultText();
    return harmless == null
        ? key.endsWith(".amount") && !value.toString().strip().matches("0*\\.?0*")
        : !value.equals(setting.parse(harmless, key));
  }
}
