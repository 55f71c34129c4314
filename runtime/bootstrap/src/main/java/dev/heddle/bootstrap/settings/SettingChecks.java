package dev.heddle.bootstrap.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses settings that cannot work, before anything has started. */
public final class SettingChecks {
  private static final String SQL = "spark.sql.";

  private SettingChecks() {}

  /**
   * Checks each value by itself.
   *
   * @param origins by key, the flag or file to blame
   */
  public static void requireValid(Settings settings, Map<String, String> origins) {
    for (Map.Entry<String, String> entry : settings.asMap().entrySet()) {
      String key = entry.getKey();
      Optional<Setting<?>> declared = SettingCatalog.declarationOf(key);
      if (declared.isPresent()) {
        String source = origins.containsKey(key) ? key + " (from " + origins.get(key) + ")" : key;
        Setting<?> setting = declared.get();
        Object value = settings.parse(setting, entry.getValue(), source);
        if (!key.startsWith(SQL)) {
          requireSupported(setting, key, value, source);
        }
        if (key.startsWith("spark.executorEnv.") || key.startsWith("spark.yarn.appMasterEnv.")) {
          requireVariableName(key.substring(setting.key().length() - 1), source);
        }
      }
    }
    if (settings.get(ResourceSettings.EXECUTOR_INSTANCES) == 0
        && !settings.get(DynamicAllocationSettings.ENABLED)) {
      throw new InvalidSettingException(
          "--num-executors (spark.executor.instances) is 0, but must be 1 or more without dynamic"
              + " allocation.");
    }
    if (!settings.get(SecuritySettings.UI_FILTERS).isEmpty()
        && settings.get(MonitoringSettings.UI)) {
      throw new InvalidSettingException(
          "Heddle cannot honour spark.ui.filters, and will not ignore a security setting. Its UI"
              + " needs a private link in any case: add --conf spark.ui.filters= to rely on that,"
              + " or --conf spark.ui.enabled=false.");
    }
    refuseHeapSize(settings, JvmSettings.DRIVER_DEFAULT_OPTIONS, "--driver-memory");
    refuseHeapSize(settings, JvmSettings.DRIVER_OPTIONS, "--driver-memory");
    refuseHeapSize(settings, JvmSettings.EXECUTOR_DEFAULT_OPTIONS, "--executor-memory");
    refuseHeapSize(settings, JvmSettings.EXECUTOR_OPTIONS, "--executor-memory");
  }

  /** Whether Heddle refuses this key when its value turns something on. */
  public static boolean mayRefuse(String key) {
    Optional<Setting<?>> declared = SettingCatalog.declarationOf(key);
    return declared.isPresent()
        && !key.startsWith(SQL)
        && (isAmong(declared.get(), SettingCatalog.REFUSED.settings())
            || isAmong(declared.get(), SecuritySettings.REFUSED));
  }

  /** Like {@link #requireValid}, but also refuses SQL settings that Heddle's session ignores. */
  public static void requireValidForOwnSession(Settings settings) {
    requireValid(settings, Map.of());
    for (Setting<?> setting : SettingCatalog.REFUSED.settings()) {
      if (setting.key().startsWith(SQL)) {
        requireSupported(setting, setting.key(), settings.get(setting), setting.key());
      }
    }
  }

  /** Gives executors the Scala version of this JVM, which is the driver's, and refuses another. */
  public static Settings withThisScala(Settings settings) {
    ScalaVersion running = ScalaVersion.current();
    ScalaVersion wanted = settings.find(ApplicationSettings.SCALA_VERSION).orElse(running);
    if (wanted != running) {
      throw new InvalidSettingException(
          "The program sets %1$s to %2$s, but already runs with Scala %3$s. Give spark-submit --conf %1$s=%2$s."
              .formatted(ApplicationSettings.SCALA_VERSION.key(), wanted, running));
    }
    return settings.with(ApplicationSettings.SCALA_VERSION, running.toString());
  }

  /** Refuses executors that have too few cores to run even one task. */
  public static void requireTasksFit(Settings settings) {
    int needed = settings.get(ResourceSettings.TASK_CPUS);
    int cores = settings.get(ResourceSettings.EXECUTOR_CORES);
    String source = "--executor-cores (spark.executor.cores)";
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Local local) {
      cores = local.threads();
      source = "the N of local[N]";
    }
    if (cores < needed) {
      throw new InvalidSettingException(
          "No task could run: spark.task.cpus is %d, but %s is %d. Raise the cores or lower spark.task.cpus."
              .formatted(needed, source, cores));
    }
  }

  private static void requireSupported(
      Setting<?> setting, String key, Object value, String source) {
    if (isAmong(setting, SettingCatalog.REFUSED.settings())
        && RefusedSettings.asksForMore(setting, key, value)) {
      throw new InvalidSettingException(
          "Heddle cannot honour " + source + ". " + setting.meaning());
    }
    if (isAmong(setting, SecuritySettings.REFUSED) && !Boolean.FALSE.equals(value)) {
      throw new InvalidSettingException(
          "Heddle cannot honour "
              + source
              + ", and will not ignore a security setting. Remove it, or use Spark.");
    }
  }

  private static boolean isAmong(Setting<?> setting, List<Setting<?>> candidates) {
    for (Setting<?> candidate : candidates) {
      if (candidate.key().equals(setting.key())) {
        return true;
      }
    }
    return false;
  }

  private static void requireVariableName(String name, String source) {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new InvalidSettingException(
          source
              + " must end in the name of an environment variable: letters, digits and"
              + " underscores.");
    }
  }

  private static void refuseHeapSize(
      Settings settings, Setting<List<String>> options, String flag) {
    for (String option : settings.get(options)) {
      if (option.startsWith("-Xmx")) {
        throw new InvalidSettingException(
            options.key() + " may not hold " + option + ". Use " + flag + ".");
      }
    }
  }
}
