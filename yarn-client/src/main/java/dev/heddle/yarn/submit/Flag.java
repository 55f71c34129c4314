package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.RefusedSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags of spark-submit, in the order of its help. */
enum Flag {
  MASTER("--master", "MASTER", ApplicationSettings.MASTER),
  DEPLOY_MODE("--deploy-mode", "MODE", ApplicationSettings.DEPLOY_MODE),
  CLASS("--class", "NAME", "The main class. Unset, the one in the jar's manifest."),
  NAME("--name", "NAME", ApplicationSettings.NAME),
  JARS("--jars", "LIST", ApplicationSettings.JARS),
  FILES("--files", "LIST", ApplicationSettings.FILES),
  ARCHIVES("--archives", "LIST", ApplicationSettings.ARCHIVES),
  PACKAGES("--packages", "LIST", ApplicationSettings.PACKAGES),
  EXCLUDE_PACKAGES("--exclude-packages", "LIST", ApplicationSettings.EXCLUDED_PACKAGES),
  REPOSITORIES("--repositories", "LIST", ApplicationSettings.REPOSITORIES),
  CONF("--conf -c", "KEY=VALUE", "Any setting. May be repeated."),
  PROPERTIES_FILE("--properties-file", "FILE", "Settings to read instead of spark-defaults.conf."),
  EXTRA_PROPERTIES_FILE(
      "--extra-properties-file", "FILE", "Further settings. May be repeated; the last file wins."),
  LOAD_SPARK_DEFAULTS(
      "--load-spark-defaults", "", "Reads spark-defaults.conf beneath --properties-file."),
  DRIVER_MEMORY("--driver-memory", "SIZE", ResourceSettings.DRIVER_MEMORY),
  DRIVER_CORES("--driver-cores", "N", ResourceSettings.DRIVER_CORES),
  DRIVER_JAVA_OPTIONS("--driver-java-options", "OPTIONS", JvmSettings.DRIVER_OPTIONS),
  DRIVER_CLASS_PATH("--driver-class-path", "PATH", JvmSettings.DRIVER_CLASS_PATH),
  DRIVER_LIBRARY_PATH("--driver-library-path", "PATH", JvmSettings.DRIVER_LIBRARY_PATH),
  NUM_EXECUTORS("--num-executors", "N", ResourceSettings.EXECUTOR_INSTANCES),
  EXECUTOR_MEMORY("--executor-memory", "SIZE", ResourceSettings.EXECUTOR_MEMORY),
  EXECUTOR_CORES("--executor-cores", "N", ResourceSettings.EXECUTOR_CORES),
  QUEUE("--queue", "NAME", YarnSettings.QUEUE),
  PRINCIPAL("--principal", "NAME", SecuritySettings.PRINCIPAL),
  KEYTAB("--keytab", "FILE", SecuritySettings.KEYTAB),
  PROXY_USER(
      "--proxy-user", "NAME", "Runs as this user, whom the cluster must allow you to act for."),
  REPORT("--report", "FILE", MonitoringSettings.REPORT),
  VERBOSE("--verbose -v", "", "Prints the main class, arguments, settings and class path."),
  DRY_RUN(
      "--dry-run",
      "",
      "Prints the engine, each setting's origin and the containers, and runs nothing."),
  CHECK("--check", "", "Prints the engine that each program of the given jars would get, and why."),
  COMPARE(
      "--compare",
      "",
      "Runs the job on Spark and on Heddle, and compares the outputs. Write {out} for their path."),
  WRITES_NO_FILES("--writes-no-files", "", "Lets --compare judge by standard output alone."),
  KILL("--kill", "ID", "Kills a YARN application."),
  STATUS("--status", "ID", "Prints the state of a YARN application."),
  LOGS("--logs", "ID", "Prints the logs of a running or finished YARN application."),
  VERSION("--version", "", "Prints Heddle's version, and that of Spark's API."),
  HELP("--help -h --usage-error", "", "Prints this text."),
  // Flags for other cluster managers and languages, which the help leaves out.
  TOTAL_EXECUTOR_CORES("--total-executor-cores", "N", ""),
  SUPERVISE("--supervise", "", ""),
  PY_FILES("--py-files", "LIST", ""),
  DRIVER_DEFAULT_CLASS_PATH("--driver-default-class-path", "PATH", ""),
  REMOTE("--remote", "URL", "", RefusedSettings.REMOTE);

  final List<String> spellings;

  /** What the help calls the flag's value; empty if it takes none. */
  final String valueName;

  final String meaning;
  final @Nullable Setting<?> setting;

  Flag(String spellings, String valueName, Setting<?> setting) {
    this(spellings, valueName, setting.meaning(), setting);
  }

  Flag(String spellings, String valueName, String meaning) {
    this(spellings, valueName, meaning, null);
  }

  Flag(String spellings, String valueName, String meaning, @Nullable Setting<?> setting) {
    this.spellings = List.of(spellings.split(" "));
    this.valueName = valueName;
    this.meaning = meaning;
    this.setting = setting;
  }

  @Override
  public String toString() {
    return spellings.get(0);
  }
}
