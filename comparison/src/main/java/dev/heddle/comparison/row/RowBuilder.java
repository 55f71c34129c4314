package dev.heddle.comparison.row;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a row as one string, which two rows share only if their content is the same. Marks
 * surround its floating-point numbers, and {@link MarkedRow} reads them.
 */
public final class RowBuilder {
  static final char ESCAPE = 0x1b;
  static final char DOUBLE = 0x1c;
  static final char FLOAT = 0x1d;
  static final char END = 0x1e;
  static final char SEPARATOR = 0x1f;

  /** What an escaped character is shifted by. */
  static final int SHIFT = 0x40;

  /**
   * A number as Java prints a double, with at most seven digits before its point. It is no part of
   * a word, a version, an address or a time of day.
   */
  private static final Pattern DECIMAL =
      Pattern.compile(
          "(?<![\\w.])(?<!\\d:\\d\\d:)-?(?:0|[1-9]\\d{0,6})\\.\\d+([eE][-+]?[0-2]?\\d?\\d)?(?!\\w|\\.\\d)");

  private static final int DIGITS_OF_A_DOUBLE = 17;
  private static final int LONGEST = 1 << 27;

  private final String outputPath;
  private final StringBuilder row = new StringBuilder();

  /**
   * @param outputPath what stood for the placeholder in the run that wrote the row
   */
  public RowBuilder(String outputPath) {
    this.outputPath = outputPath;
  }

  /** Drops the last row, and starts one that belongs to a dataset. */
  public RowBuilder start(String dataset) {
    row.setLength(0);
    plain(dataset).row.append(SEPARATOR);
    return this;
  }

  /** Adds punctuation, a name, or a value that needs no quotes. */
  public RowBuilder plain(String text) {
    if (row.length() + text.length() > LONGEST) {
      throw new IllegalStateException("A row has more than " + LONGEST + " characters.");
    }
    for (int index = 0; index < text.length(); index++) {
      char next = text.charAt(index);
      if (next >= ESCAPE && next <= SEPARATOR) {
        row.append(ESCAPE).append((char) (next + SHIFT));
      } else {
        row.append(next);
      }
    }
    return this;
  }

  public RowBuilder quoted(String text) {
    return plain("\"").plain(escaped(text)).plain("\"");
  }

  /** Adds bytes as a quoted string if they are UTF-8, and otherwise in hexadecimal. */
  public RowBuilder bytes(byte[] bytes, int start, int length) {
    Optional<String> text = decode(bytes, start, length);
    return text.isPresent()
        ? quoted(text.get())
        : plain("0x").plain(HexFormat.of().formatHex(bytes, start, start + length));
  }

  public RowBuilder bytes(byte[] bytes) {
    return bytes(bytes, 0, bytes.length);
  }

  /** Adds free text, and marks the floating-point numbers in it. */
  public RowBuilder text(byte[] bytes, int length, boolean quote) {
    Optional<String> decoded = decode(bytes, 0, length);
    if (decoded.isEmpty()) {
      // Valid text never gives this escape, so the row differs from the same letters in UTF-8.
      row.append(ESCAPE).append(' ');
    }
    String text =
        decoded.orElseGet(() -> new String(bytes, 0, length, StandardCharsets.ISO_8859_1));
    text = quote ? '"' + escaped(text) + '"' : withPlaceholder(text);
    int done = 0;
    if (text.indexOf('.') >= 0) {
      for (Matcher number = DECIMAL.matcher(text); number.find(); ) {
        if (number.group(1) != null || digits(number.group()) <= DIGITS_OF_A_DOUBLE) {
          plain(text.substring(done, number.start())).marked(DOUBLE, number.group());
          done = number.end();
        }
      }
    }
    return plain(text.substring(done));
  }

  public RowBuilder number(double value) {
    String text = Double.toString(value);
    return Double.isFinite(value) ? marked(DOUBLE, text) : plain(text);
  }

  public RowBuilder number(float value) {
    String text = Float.toString(value);
    return (Float.isFinite(value) ? marked(FLOAT, text) : plain(text)).plain("f");
  }

  /** Adds the items of a list, whose order counts. */
  public <T> RowBuilder ordered(Iterable<T> items, BiConsumer<RowBuilder, T> writer) {
    String before = "";
    plain("[");
    for (T item : items) {
      writer.accept(plain(before), item);
      before = ", ";
    }
    return plain("]");
  }

  /** Adds the items of a set or the entries of a map, whose order does not count. */
  public <T> RowBuilder unordered(Iterable<T> items, BiConsumer<RowBuilder, T> writer) {
    List<String> written = new ArrayList<>();
    for (T item : items) {
      RowBuilder part = new RowBuilder(outputPath);
      writer.accept(part, item);
      written.add(part.toString());
    }
    Collections.sort(written);
    row.append('{').append(String.join(", ", written));
    return plain("}");
  }

  @Override
  public String toString() {
    return row.toString();
  }

  private RowBuilder marked(char kind, String number) {
    row.append(kind).append(number).append(END);
    return this;
  }

  private String withPlaceholder(String text) {
    return text.replace(outputPath, "{out}");
  }

  private String escaped(String text) {
    return withPlaceholder(text).replace("\\", "\\\\").replace("\"", "\\\"");
  }

  /** The significant digits of a number that has no exponent. */
  private static long digits(String number) {
    return number.chars().dropWhile(next -> next < '1').filter(Character::isDigit).count();
  }

  private static Optional<String> decode(byte[] bytes, int start, int length) {
    String text = new String(bytes, start, length, StandardCharsets.UTF_8);
    try {
      if (text.indexOf(0xfffd) >= 0) {
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length));
      }
      return Optional.of(text);
    } catch (CharacterCodingException malformed) {
      return Optional.empty();
    }
  }
}
