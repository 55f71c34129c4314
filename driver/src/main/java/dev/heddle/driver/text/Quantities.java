package dev.heddle.driver.text;

import java.util.List;

/** Numbers as people read them. */
public final class Quantities {
  private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Quantities() {}

  public static String time(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    if (millis < 60_000) {
      return tenths(millis / 1000.0) + " s";
    }
    long minutes = millis / 60_000;
    return minutes < 60
        ? minutes + " min " + millis / 1000 % 60 + " s"
        : minutes / 60 + " h " + minutes % 60 + " min";
  }

  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return tenths((double) bytes / (1L << (10 * power))) + " " + UNITS.get(power - 1);
  }

  /** A number with separators, such as "12,345". */
  public static String number(long number) {
    StringBuilder digits = new StringBuilder().append(number);
    for (int comma = digits.length() - 3; comma > (number < 0 ? 1 : 0); comma -= 3) {
      digits.insert(comma, ',');
    }
    return digits.toString();
  }

  /** A number with its noun, such as "1 task" or "2 tasks". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  private static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return tenths / 10 + "." + tenths % 10;
  }
}
