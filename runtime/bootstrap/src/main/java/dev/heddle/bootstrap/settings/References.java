package dev.heddle.bootstrap.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code ${spark.key}}, {@code ${env:NAME}} and {@code ${system:name}} in a value. A
 * reference to nothing stays as it is.
 */
final class References {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:(env|system):)?([^\\s}]+)}");

  private References() {}

  static String expand(String text, Map<String, String> settings) {
    return expand(text, settings, List.of());
  }

  private static String expand(String text, Map<String, String> settings, List<String> outer) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            reference -> {
              String value = lookUp(reference.group(1), reference.group(2), settings);
              if (value == null) {
                return Matcher.quoteReplacement(reference.group());
              }
              if (outer.contains(reference.group())) {
                throw new InvalidSettingException(
                    "The value of " + reference.group() + " refers to itself. Spell it out.");
              }
              List<String> chain = new ArrayList<>(outer);
              chain.add(reference.group());
              return Matcher.quoteReplacement(expand(value, settings, chain));
            });
  }

  private static @Nullable String lookUp(
      @Nullable String place, String name, Map<String, String> settings) {
    if (place == null) {
      return settings.get(name);
    }
    return place.equals("env") ? System.getenv(name) : System.getProperty(name);
  }
}
