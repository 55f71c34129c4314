package dev.heddle.bootstrap.settings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** An immutable set of {@code spark.*} values, read through their declarations. */
public final class Settings {
  /** Spark still honours these spellings: each current key with its former ones. */
  static final Map<String, List<String>> FORMER_KEYS =
      Map.of(
          "spark.driver.memoryOverhead", List.of("spark.yarn.driver.memoryOverhead"),
          "spark.executor.memoryOverhead", List.of("spark.yarn.executor.memoryOverhead"),
          "spark.executor.maxNumFailures", List.of("spark.yarn.max.executor.failures"),
          "spark.executor.failuresValidityInterval",
              List.of("spark.yarn.executor.failuresValidityInterval"),
          "spark.executor.logs.rolling.maxSize",
              List.of("spark.executor.logs.rolling.size.maxBytes"),
          "spark.executor.userClassPathFirst",
              List.of("spark.files.userClassPathFirst", "spark.yarn.user.classpath.first"),
          "spark.kerberos.access.hadoopFileSystems",
              List.of("spark.yarn.access.hadoopFileSystems", "spark.yarn.access.namenodes"),
          "spark.yarn.executor.launch.excludeOnFailure.enabled",
              List.of("spark.yarn.blacklist.executor.launch.blacklisting.enabled"),
          "spark.kerberos.keytab", List.of("spark.yarn.keytab"),
          "spark.kerberos.principal", List.of("spark.yarn.principal"));

  private final SortedMap<String, String> values;

  public Settings(Map<String, String> values) {
    this.values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  /** The value given, else the default, else nothing. It is parsed on every call. */
  public <T> Optional<T> find(Setting<T> setting) {
    String key = keyInUse(setting);
    String text = values.getOrDefault(key, setting.defaultText());
    return text == null ? Optional.empty() : Optional.of(parse(setting, text, key));
  }

  /**
   * Parses a value. References stay as they are in a family's values, which Hadoop or YARN expands.
   */
  <T> T parse(Setting<T> setting, String text, String source) {
    boolean refers = text.contains("${") && !setting.key().endsWith("*");
    return setting.parse(refers ? References.expand(text, values) : text, source);
  }

  /** The value of a setting that is given or has a default. */
  public <T> T get(Setting<T> setting) {
    Optional<T> value = find(setting);
    if (value.isEmpty()) {
      throw new InvalidSettingException(
          setting.key() + " must be set to " + setting.type().description() + ".");
    }
    return value.get();
  }

  /** Whether a value was given, as opposed to defaulted. */
  public boolean contains(Setting<?> setting) {
    return values.containsKey(keyInUse(setting));
  }

  /** A copy with one value replaced. */
  public Settings with(Setting<?> setting, String text) {
    Map<String, String> changed = new TreeMap<>(values);
    changed.put(setting.key(), text);
    return new Settings(changed);
  }

  /** The values of a family such as {@code spark.hadoop.*}, by the rest of their keys. */
  public SortedMap<String, String> family(Setting<String> family) {
    String prefix = family.key().substring(0, family.key().length() - "*".length());
    SortedMap<String, String> members = new TreeMap<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      if (entry.getKey().startsWith(prefix)) {
        members.put(entry.getKey().substring(prefix.length()), entry.getValue());
      }
    }
    return members;
  }

  /** Only the values whose keys start with a prefix. */
  public Settings startingWith(String prefix) {
    return new Settings(values.subMap(prefix, prefix + Character.MAX_VALUE));
  }

  public SortedMap<String, String> asMap() {
    return values;
  }

  private String keyInUse(Setting<?> setting) {
    String key = setting.key();
    for (String former : formerKeys(key)) {
      if (!values.containsKey(key) && values.containsKey(former)) {
        return former;
      }
    }
    return key;
  }

  static List<String> formerKeys(String key) {
    return FORMER_KEYS.getOrDefault(key, List.of());
  }
}
