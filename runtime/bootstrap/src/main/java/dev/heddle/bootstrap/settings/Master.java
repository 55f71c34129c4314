package dev.heddle.bootstrap.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an application runs: the parsed value of {@code spark.master}. */
public sealed interface Master {
  /** In one JVM, where a task gets {@code maxAttempts} tries whatever else is set. */
  record Local(int threads, int maxAttempts) implements Master {}

  /** On YARN, in the mode that {@code spark.submit.deployMode} names. */
  record Yarn() implements Master {}

  static Master parse(String text) {
    String name = text.strip();
    if (name.equals("yarn")) {
      return new Yarn();
    }
    if (name.equals("local")) {
      return new Local(1, 1);
    }
    Matcher local = Pattern.compile("local\\[(\\d+|\\*)(?:\\s*,\\s*(\\d+))?]").matcher(name);
    if (!local.matches()) {
      throw new IllegalArgumentException(name);
    }
    int threads =
        local.group(1).equals("*")
            ? Runtime.getRuntime().availableProcessors()
            : SettingType.POSITIVE.parser().apply(local.group(1));
    int attempts = local.group(2) == null ? 1 : SettingType.POSITIVE.parser().apply(local.group(2));
    return new Local(threads, attempts);
  }
}
