package org.apache.spark.sql;

import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.HashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A session's settings. Changes reach its reader, and not the context. Thread-safe. */
public class RuntimeConfig {
  /** Programs read this one to size their own shuffles. */
  private static final Map<String, String> DEFAULTS = Map.of("spark.sql.shuffle.partitions", "200");

  private static final Set<String> STATIC =
      Set.of("spark.sql.warehouse.dir", "spark.sql.catalogImplementation", "spark.sql.extensions");

  private volatile Settings settings;

  RuntimeConfig(Map<String, String> values) {
    settings = new Settings(values);
  }

  Settings settings() {
    return settings;
  }

  synchronized void change(Consumer<Map<String, String>> change) {
    Map<String, String> values = new HashMap<>(settings.asMap());
    change.accept(values);
    Settings changed = new Settings(values);
    SettingChecks.requireValidForOwnSession(changed);
    settings = changed;
  }

  public void set(String key, String value) {
    requireChangeable(key);
    if (value == null) {
      throw new IllegalArgumentException(
          "requirement failed: value cannot be null for key: " + key);
    }
    change(values -> values.put(key, value));
  }

  public void set(String key, boolean value) {
    set(key, String.valueOf(value));
  }

  public void set(String key, long value) {
    set(key, String.valueOf(value));
  }

  public void unset(String key) {
    requireChangeable(key);
    change(values -> values.remove(key));
  }

  public String get(String key) {
    Option<String> value = getOption(key);
    if (value.isEmpty()) {
      throw new NoSuchElementException(
          "[SQL_CONF_NOT_FOUND] The SQL config \""
              + key
              + "\" cannot be found. Please verify that the config exists.");
    }
    return value.get();
  }

  public @Nullable String get(String key, @Nullable String fallback) {
    return settings.asMap().getOrDefault(key, fallback);
  }

  public Option<String> getOption(String key) {
    return Option.apply(get(key, defaultOf(key)));
  }

  public boolean contains(String key) {
    return settings.asMap().containsKey(key);
  }

  public scala.collection.immutable.Map<String, String> getAll() {
    return ScalaCollections.map(settings.asMap());
  }

  /** Whether the key is a changeable SQL setting that Heddle knows. */
  public boolean isModifiable(String key) {
    return DEFAULTS.containsKey(key)
        || (isSessions(key)
            && !STATIC.contains(key)
            && SettingCatalog.declarationOf(key).isPresent());
  }

  private static boolean isSessions(String key) {
    return key.startsWith("spark.sql.");
  }

  private static @Nullable String defaultOf(String key) {
    return SettingCatalog.declarationOf(key)
        .filter(setting -> isSessions(key))
        .map(Setting::defaultText)
        .orElse(DEFAULTS.get(key));
  }

  /** Refuses the context's settings and SQL's static ones. Spark allows any other key. */
  private static void requireChangeable(String key) {
    boolean fixed =
        !key.matches("spark\\.(sql\\..*|heddle\\..*|app\\.name|master|local\\.dir)")
            && SettingCatalog.declarationOf(key)
                .filter(setting -> setting.key().equals(key))
                .isPresent();
    if (fixed || STATIC.contains(key)) {
      throw Unchecked.rethrow(
          new AnalysisException(
              "Cannot modify the value of the "
                  + (fixed ? "" : "static ")
                  + "Spark config: \""
                  + key
                  + "\". Set it before the context starts."));
    }
  }
}
