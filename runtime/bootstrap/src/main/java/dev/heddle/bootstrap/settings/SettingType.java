package dev.heddle.bootstrap.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * How the text of a setting is read.
 *
 * @param description what a right value looks like, completing "must be ..."
 * @param parser throws {@link IllegalArgumentException} for any other text
 */
public record SettingType<T>(String description, Function<String, T> parser) {
  public static final SettingType<String> TEXT = new SettingType<>("text", text -> text);
  public static final SettingType<List<String>> LIST =
      new SettingType<>("a comma-separated list", SettingType::splitAtCommas);
  public static final SettingType<List<String>> WORDS =
      new SettingType<>("words with balanced quotes", ShellWords::split);
  public static final SettingType<Boolean> BOOLEAN =
      new SettingType<>("true or false", text -> choose(text, "true", "false").equals("true"));
  public static final SettingType<Integer> POSITIVE = wholeNumber(1, Integer.MAX_VALUE);
  public static final SettingType<Integer> COUNT = wholeNumber(0, Integer.MAX_VALUE);
  public static final SettingType<Integer> PORT = wholeNumber(0, 65535);
  public static final SettingType<Double> FRACTION = number("a number from 0 to 1", 1);
  public static final SettingType<Double> NUMBER = number("a number, 0 or more", Double.MAX_VALUE);

  /** A size in bytes. */
  public static final SettingType<Long> BYTES =
      new SettingType<>("a size such as 64k or 1g (bare: bytes)", text -> bytes(text, "b"));

  /** A size in MiB, which may be 0. */
  public static final SettingType<Long> MEBIBYTES = mebibytes(0);

  /** The size of a heap in MiB: enough for a JVM to start. */
  public static final SettingType<Long> HEAP = mebibytes(64);

  /** A time, where a bare number counts seconds. */
  public static final SettingType<Duration> SECONDS =
      new SettingType<>("a time such as 500ms or 2min (bare: seconds)", text -> time(text, "s"));

  /** A time, where a bare number counts milliseconds. */
  public static final SettingType<Duration> MILLISECONDS =
      new SettingType<>("a time such as 500ms or 2min (bare: ms)", text -> time(text, "ms"));

  /** Like {@link #MILLISECONDS}, but a negative time is read as zero, which means none. */
  public static final SettingType<Duration> MILLISECONDS_OR_NONE =
      new SettingType<>(
          MILLISECONDS.description() + ", or -1",
          text -> {
            Duration time = time(text.strip().replaceFirst("^-", ""), "ms");
            return text.strip().startsWith("-") ? Duration.ZERO : time;
          });

  /** One of {@code choices} in any case, read as the choice is spelt here. */
  public static SettingType<String> oneOf(String... choices) {
    return new SettingType<>("one of " + String.join(", ", choices), text -> choose(text, choices));
  }

  static SettingType<Integer> wholeNumber(int least, int most) {
    String range = most == Integer.MAX_VALUE ? " or more" : " to " + most;
    return new SettingType<>(
        "a whole number, " + least + range,
        text -> {
          int value = Integer.parseInt(text.strip());
          require(value >= least && value <= most);
          return value;
        });
  }

  private static SettingType<Double> number(String description, double most) {
    return new SettingType<>(
        description,
        text -> {
          double value = Double.parseDouble(text);
          require(value >= 0 && value <= most);
          return value;
        });
  }

  private static SettingType<Long> mebibytes(long least) {
    String floor = least == 0 ? "" : ", at least " + least + "m";
    return new SettingType<>(
        "a size such as 512m or 1.5g (bare: MiB)" + floor,
        text -> {
          long value = bytes(text, "m") >> 20;
          require(value >= least);
          return value;
        });
  }

  private static String choose(String text, String... choices) {
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(text.strip())) {
        return choice;
      }
    }
    throw new IllegalArgumentException();
  }

  /** Commas inside braces belong to a glob, and do not split. */
  private static List<String> splitAtCommas(String text) {
    List<String> items = new ArrayList<>();
    int start = 0;
    int braces = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || (text.charAt(i) == ',' && braces <= 0)) {
        String item = text.substring(start, i).strip();
        if (!item.isEmpty()) {
          items.add(item);
        }
        start = i + 1;
      } else if (text.charAt(i) == '{') {
        braces++;
      } else if (text.charAt(i) == '}') {
        braces--;
      }
    }
    return List.copyOf(items);
  }

  private static long bytes(String text, String bareUnit) {
    Quantity size = Quantity.parse(text, bareUnit);
    int shift =
        switch (size.unit()) {
          case "b" -> 0;
          case "k", "kb", "kib" -> 10;
          case "m", "mb", "mib" -> 20;
          case "g", "gb", "gib" -> 30;
          case "t", "tb", "tib" -> 40;
          case "p", "pb", "pib" -> 50;
          default -> throw new IllegalArgumentException();
        };
    return size.times(1L << shift);
  }

  private static Duration time(String text, String bareUnit) {
    Quantity time = Quantity.parse(text, bareUnit);
    long microseconds =
        switch (time.unit()) {
          case "us" -> 1L;
          case "ms" -> 1_000L;
          case "s" -> 1_000_000L;
          case "m", "min" -> 60_000_000L;
          case "h" -> 3_600_000_000L;
          case "d" -> 86_400_000_000L;
          default -> throw new IllegalArgumentException();
        };
    // Spark spells "never" as the largest number of some unit. A century still fits in nanoseconds.
    BigDecimal total = time.amount().multiply(BigDecimal.valueOf(microseconds));
    return Duration.of(
        total.min(BigDecimal.valueOf(36_500 * 86_400_000_000L)).longValue(), ChronoUnit.MICROS);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }

  private record Quantity(BigDecimal amount, String unit) {
    static Quantity parse(String text, String bareUnit) {
      String plain = text.strip().toLowerCase(Locale.ROOT);
      int end = 0;
      while (end < plain.length() && "0123456789.".indexOf(plain.charAt(end)) >= 0) {
        end++;
      }
      String unit = plain.substring(end).strip();
      return new Quantity(
          new BigDecimal(plain.substring(0, end)), unit.isEmpty() ? bareUnit : unit);
    }

    long times(long factor) {
      return amount.multiply(BigDecimal.valueOf(factor)).toBigInteger().longValueExact();
    }
  }
}
