package dev.heddle.comparison.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A row from a {@link RowBuilder}, taken apart.
 *
 * @param shape the row without its floating-point numbers. No shape is a prefix of another.
 */
public record MarkedRow(String shape, List<Inexact> numbers) {
  private static final int LONGEST_SHOWN = 1000;
  private static final int CONTEXT = 100;
  private static final int ROUGH_BITS = 42;

  /** A floating-point number, of 32 bits if it is {@code single}. */
  public record Inexact(String text, double value, boolean single) {}

  public static MarkedRow parse(String row) {
    List<Inexact> numbers = new ArrayList<>();
    StringBuilder shape = new StringBuilder(row.length() + 1);
    int done = 0;
    for (int end; (end = row.indexOf(RowBuilder.END, done)) >= 0; done = end + 1) {
      int start = end;
      while (row.charAt(start - 1) > RowBuilder.SEPARATOR) {
        start--;
      }
      String text = row.substring(start, end);
      boolean single = row.charAt(start - 1) == RowBuilder.FLOAT;
      numbers.add(new Inexact(text, Double.parseDouble(text), single));
      shape.append(row, done, start);
    }
    shape.append(row, done, row.length()).append(RowBuilder.SEPARATOR);
    return new MarkedRow(shape.toString(), numbers);
  }

  /** The row with about three digits of each number, which a rounding error seldom changes. */
  public String rough() {
    StringBuilder rough = new StringBuilder(shape);
    for (Inexact number : numbers) {
      // The offset keeps round numbers off the rounding boundaries. Adding 0.0 turns -0.0 into 0.0.
      long bits = Double.doubleToLongBits(number.value() + 0.0) + (1L << ROUGH_BITS) / 7;
      rough.append(bits >> ROUGH_BITS).append(' ');
    }
    return rough.toString();
  }

  /** The row on one line, for a person: its dataset, if it has one, and its content. */
  public static String show(String row) {
    return cut(legible(row));
  }

  /** Like {@link #show}, but skips to the first difference if that would be cut off. */
  public static String showBeside(String row, String other) {
    String shown = legible(row);
    int start = Arrays.mismatch(shown.toCharArray(), legible(other).toCharArray()) - CONTEXT;
    return start > LONGEST_SHOWN - 2 * CONTEXT ? "..." + cut(shown.substring(start)) : cut(shown);
  }

  private static String cut(String text) {
    return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
  }

  private static String legible(String row) {
    StringBuilder shown = new StringBuilder();
    int index = 0;
    while (index < row.length()) {
      char next = row.charAt(index++);
      if (next == RowBuilder.ESCAPE) {
        char escaped = row.charAt(index++);
        shown.append(escaped == ' ' ? "(not UTF-8) " : code(escaped - RowBuilder.SHIFT));
      } else if (next == RowBuilder.SEPARATOR) {
        shown.append(shown.isEmpty() ? "" : ": ");
      } else if (next < RowBuilder.ESCAPE || next > RowBuilder.SEPARATOR) {
        shown.append(Character.isISOControl(next) && next != '\t' ? code(next) : next);
      }
    }
    return shown.toString();
  }

  private static String code(int character) {
    return "\\x%02x".formatted(character);
  }
}
