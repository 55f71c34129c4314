package dev.heddle.bootstrap.settings;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** An immutable set of {@code spark.*} values, read through their declarations. */
public final class Settings {
  private final SortedMap<String, String> values;

  public Settings(Map<String, String> values) {
    this.values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  /** The value given, else the default, else nothing. */
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable(values.getOrDefault(setting.key(), setting.defaultText()))
        .map(setting.parser());
  }

  /** The value of a setting that is given or has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new IllegalArgumentException(setting.key() + " must be set"));
  }

  public SortedMap<String, String> asMap() {
    return values;
  }
}
