package org.apache.spark;

import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingType;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import scala.Function0;
import scala.Option;
import scala.Tuple2;

/** Reads settings. A getter without a default throws {@link NoSuchElementException}. */
public interface ReadOnlySparkConf {
  Option<String> getOption(String key);

  Tuple2<String, String>[] getAll();

  Map<String, String> getAllAsJavaMap();

  default boolean contains(String key) {
    return getOption(key).isDefined();
  }

  default String get(String key) {
    if (!contains(key)) {
      throw new NoSuchElementException(key);
    }
    return getOption(key).get();
  }

  default String get(String key, String fallback) {
    return contains(key) ? get(key) : fallback;
  }

  default int getInt(String key, int fallback) {
    return contains(key) ? number(key, text -> Integer.valueOf(text.strip()), get(key)) : fallback;
  }

  default long getLong(String key, long fallback) {
    return contains(key) ? number(key, text -> Long.valueOf(text.strip()), get(key)) : fallback;
  }

  default double getDouble(String key, double fallback) {
    return contains(key) ? number(key, Double::valueOf, get(key)) : fallback;
  }

  default boolean getBoolean(String key, boolean fallback) {
    return contains(key)
        ? new Setting<>(key, SettingType.BOOLEAN, null, "").parse(get(key), illegal(key) + "it")
        : fallback;
  }

  default long getTimeAsSeconds(String key) {
    return getTimeAsSeconds(key, get(key));
  }

  default long getTimeAsSeconds(String key, String fallback) {
    return parse(key, get(key, fallback), SettingType.SECONDS).toSeconds();
  }

  default long getTimeAsMs(String key) {
    return getTimeAsMs(key, get(key));
  }

  default long getTimeAsMs(String key, String fallback) {
    return parse(key, get(key, fallback), SettingType.MILLISECONDS).toMillis();
  }

  default long getSizeAsBytes(String key) {
    return getSizeAsBytes(key, get(key));
  }

  default long getSizeAsBytes(String key, long fallback) {
    return contains(key) ? getSizeAsBytes(key) : fallback;
  }

  default long getSizeAsBytes(String key, String fallback) {
    return size(key, fallback, "b");
  }

  default long getSizeAsKb(String key) {
    return getSizeAsKb(key, get(key));
  }

  default long getSizeAsKb(String key, String fallback) {
    return size(key, fallback, "k") >> 10;
  }

  default long getSizeAsMb(String key) {
    return getSizeAsMb(key, get(key));
  }

  default long getSizeAsMb(String key, String fallback) {
    return size(key, fallback, "m") >> 20;
  }

  default long getSizeAsGb(String key) {
    return getSizeAsGb(key, get(key));
  }

  default long getSizeAsGb(String key, String fallback) {
    return size(key, fallback, "g") >> 30;
  }

  /** Names the key in the message of a value that cannot be parsed. */
  default <T> T catchIllegalValue(String key, Function0<T> read) {
    try {
      return read.apply();
    } catch (NumberFormatException e) {
      throw new NumberFormatException(illegal(key) + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(illegal(key) + e.getMessage(), e);
    }
  }

  private static String illegal(String key) {
    return "Illegal value for config key " + key + ": ";
  }

  private long size(String key, String fallback, String bareUnit) {
    String text = get(key, fallback).strip();
    return parse(key, text.matches("[0-9.]+") ? text + bareUnit : text, SettingType.BYTES);
  }

  private static <T> T parse(String key, String text, SettingType<T> type) {
    return number(key, given -> new Setting<>(key, type, null, "").parse(given, "it"), text);
  }

  private static <T> T number(String key, Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new NumberFormatException(illegal(key) + e.getMessage());
    }
  }
}
