package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.ArrayList;
import java.util.List;

/**
 * Stands a number in for each string, so that a large table holds no object a key. The number of a
 * short Latin-1 string is the string itself; that of any other says where it is kept.
 */
final class TextStore {
  private static final int LONGEST_INLINE = 7;
  private static final int LONGEST_PACKED = 64;
  private static final int LARGEST_ARENA = 1 << 30;

  /** The low byte of a number is the string's length, or this. */
  private static final int AS_OBJECT = 0xff;

  private final ByteSink arena = new ByteSink(1024);
  private final List<String> objects = new ArrayList<>();

  long add(String text) {
    int length = text.length();
    if (length > LONGEST_PACKED || arena.size() > LARGEST_ARENA || !ByteSink.isLatin1(text)) {
      objects.add(text);
      return (long) (objects.size() - 1) << 8 | AS_OBJECT;
    }
    if (length <= LONGEST_INLINE) {
      return inline(text);
    }
    long number = (long) arena.size() << 8 | length;
    arena.writeLatin1(text);
    return number;
  }

  /** Gives -1, which is no short string's number, if a character does not fit. */
  private static long inline(String text) {
    long number = 0;
    int all = 0;
    for (int index = text.length() - 1; index >= 0; index--) {
      char character = text.charAt(index);
      all |= character;
      number = (number | character) << 8;
    }
    return all > 0xff ? -1 : number | text.length();
  }

  boolean matches(long number, String text) {
    int length = (int) number & 0xff;
    if (length != text.length() || length == AS_OBJECT) {
      return length == AS_OBJECT && text.equals(objects.get((int) (number >>> 8)));
    }
    if (length <= LONGEST_INLINE) {
      return number == inline(text);
    }
    byte[] bytes = arena.array();
    int start = (int) (number >>> 8);
    int difference = 0;
    for (int index = 0; index < length; index++) {
      difference |= text.charAt(index) ^ (bytes[start + index] & 0xff);
    }
    return difference == 0;
  }

  @SuppressWarnings("deprecation") // A plain copy of Latin-1 bytes, small enough to inline.
  String get(long number) {
    int length = (int) number & 0xff;
    if (length == AS_OBJECT) {
      return objects.get((int) (number >>> 8));
    }
    if (length > LONGEST_INLINE) {
      return new String(arena.array(), 0, (int) (number >>> 8), length);
    }
    byte[] bytes = new byte[length];
    for (int index = 0; index < length; index++) {
      bytes[index] = (byte) (number >>> 8 * (index + 1));
    }
    return new String(bytes, 0, 0, length);
  }

  /** The heap that a string takes beside its number, allowing for the arena's growth. */
  long measure(long number, SizeEstimator estimator) {
    int length = (int) number & 0xff;
    if (length == AS_OBJECT) {
      return estimator.measure(get(number));
    }
    return length > LONGEST_INLINE ? 2L * length : 0;
  }

  /** Reads the start of each string that is in the arena. The result means nothing. */
  long touch(long[] numbers, int[] indexes, int count) {
    long sum = 0;
    for (int at = arena.size() == 0 ? count : 0; at < count; at++) {
      long number = numbers[indexes[at]];
      int length = (int) number & 0xff;
      sum +=
          arena.array()[length > LONGEST_INLINE && length != AS_OBJECT ? (int) (number >>> 8) : 0];
    }
    return sum;
  }
}
