package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.RefusedSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.preflight.Candidate;
import dev.heddle.yarn.version.CallersHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The settings from all sources, merged in Spark's order, and where each came from. */
final class MergedSettings {
  private static final List<Map.Entry<String, Setting<?>>> VARIABLES =
      List.of(
          Map.entry("MASTER", ApplicationSettings.MASTER),
          Map.entry("DEPLOY_MODE", ApplicationSettings.DEPLOY_MODE),
          Map.entry("SPARK_REMOTE", RefusedSettings.REMOTE),
          Map.entry("SPARK_YARN_APP_NAME", ApplicationSettings.NAME),
          Map.entry("SPARK_MEM", ResourceSettings.DRIVER_MEMORY),
          Map.entry("SPARK_DRIVER_MEMORY", ResourceSettings.DRIVER_MEMORY),
          Map.entry("SPARK_EXECUTOR_MEMORY", ResourceSettings.EXECUTOR_MEMORY),
          Map.entry("SPARK_EXECUTOR_CORES", ResourceSettings.EXECUTOR_CORES));

  private final SortedMap<String, String> values = new TreeMap<>();
  private final Map<String, String> origins = new TreeMap<>();
  private final Set<String> foreignKeys = new TreeSet<>();

  /** Applies the sources from the weakest to the strongest. */
  MergedSettings(CommandLine line, Map<String, String> environment, Properties system) {
    put(ApplicationSettings.MASTER.key(), "local[*]", "default");
    put(ApplicationSettings.DEPLOY_MODE.key(), "client", "default");
    for (Map.Entry<String, Setting<?>> variable : VARIABLES) {
      String value = environment.getOrDefault(variable.getKey(), "");
      if (!value.isEmpty()) {
        put(variable.getValue().key(), value, "$" + variable.getKey());
      }
    }
    for (String key : system.stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        put(key, system.getProperty(key), "JVM option");
      }
    }
    for (Path file : files(line, environment)) {
      for (Map.Entry<String, String> entry : PropertiesFile.read(file).entrySet()) {
        put(entry.getKey(), entry.getValue(), file.toString());
      }
    }
    for (String pair : line.all(Flag.CONF)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw new InvalidSettingException("--conf " + pair + " has no value. Write KEY=VALUE.");
      }
      put(parts[0].strip(), parts[1], Flag.CONF.toString());
    }
    for (Flag flag : line.flags().keySet()) {
      if (flag.setting != null) {
        put(flag.setting.key(), line.last(flag).orElseThrow(), flag.toString());
      }
    }
  }

  private static List<Path> files(CommandLine line, Map<String, String> environment) {
    List<Path> files = new ArrayList<>();
    Optional<String> named = line.last(Flag.PROPERTIES_FILE);
    for (String variable : List.of(CallersHome.CONFIGURATION, "SPARK_CONF_DIR")) {
      String directory = environment.get(variable);
      if (directory != null && (named.isEmpty() || line.has(Flag.LOAD_SPARK_DEFAULTS))) {
        Path defaults = Path.of(directory, "spark-defaults.conf");
        if (Files.exists(defaults)) {
          files.add(defaults);
        }
      }
    }
    if (named.isPresent()) {
      files.add(Path.of(named.get()));
    }
    for (String extra : line.all(Flag.EXTRA_PROPERTIES_FILE)) {
      files.add(Path.of(extra));
    }
    return files;
  }

  private void put(String key, String value, String origin) {
    if (key.startsWith("spark.")) {
      values.put(key, value);
      origins.put(key, origin);
    } else {
      foreignKeys.add(key);
    }
  }

  /** The job to examine, with the settings that the submitting JVM's -Dspark.* options will add. */
  Candidate job(CommandLine line, Map<String, String> environment) {
    boolean inCluster = "cluster".equals(values.get(ApplicationSettings.DEPLOY_MODE.key()));
    Properties system = new Properties();
    for (String option : jvmOptions(inCluster ? new Settings(Map.of()) : settings(), environment)) {
      String[] parts = option.split("=", 2);
      if (option.startsWith("-Dspark.")) {
        system.setProperty(parts[0].substring("-D".length()), parts.length > 1 ? parts[1] : "");
      }
    }
    MergedSettings all = system.isEmpty() ? this : new MergedSettings(line, environment, system);
    return new Candidate(line.rest(), line.mainClass(), all.settings(), all.origins, environment);
  }

  /** The options that the user gives to a JVM on this machine, by variables or by settings. */
  static List<String> jvmOptions(Settings settings, Map<String, String> environment) {
    List<String> given = new ArrayList<>();
    for (String name : List.of("SPARK_SUBMIT_OPTS", "SPARK_JAVA_OPTS")) {
      given.addAll(JvmSettings.DRIVER_OPTIONS.parse(environment.getOrDefault(name, ""), name));
    }
    given.addAll(JvmOptions.ofDriver(settings));
    return given;
  }

  Settings settings() {
    return new Settings(values);
  }

  /** By key: a flag, a file, an environment variable or "default". */
  Map<String, String> origins() {
    return origins;
  }

  /** The keys that were dropped for not starting with {@code spark.}. */
  Set<String> foreignKeys() {
    return foreignKeys;
  }
}
