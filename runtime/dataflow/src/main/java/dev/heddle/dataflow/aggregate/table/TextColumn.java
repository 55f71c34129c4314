package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds strings that are never replaced. A short Latin-1 string is packed into its {@code long}.
 * For any other string, the {@code long} says where it is kept.
 */
final class TextColumn extends NumberColumn {
  private static final int LONGEST_INLINE = 7;
  private static final int LONGEST_PACKED = 64;
  private static final int PAGE_BITS = 16;
  private static final int PAGE_BYTES = 1 << PAGE_BITS;

  /** The low byte of each number is the string's length, or this if it is kept as an object. */
  private static final int AS_OBJECT = 0xff;

  private ByteSink page = new ByteSink(0);
  private byte[][] pages = {};
  private int pageCount;
  private final List<String> objects = new ArrayList<>();

  @Override
  public Column put(int index, @Nullable Object value) {
    return value instanceof String text ? store(index, keep(text)) : giveUp(index, value);
  }

  private long keep(String text) {
    int length = text.length();
    if (length > LONGEST_PACKED || !ByteSink.isLatin1(text)) {
      objects.add(text);
      return (long) (objects.size() - 1) << 8 | AS_OBJECT;
    }
    if (length <= LONGEST_INLINE) {
      return inline(text);
    }
    if (page.size() + length > page.array().length) {
      page = new ByteSink(PAGE_BYTES);
      pages = pageCount < pages.length ? pages : Arrays.copyOf(pages, 2 * pageCount + 1);
      pages[pageCount++] = page.array();
    }
    long address = (pageCount - 1L) << PAGE_BITS | page.size();
    page.writeLatin1(text);
    return address << 8 | length;
  }

  private byte[] pageOf(long number) {
    return pages[(int) (number >>> 8 + PAGE_BITS)];
  }

  private static int offsetOf(long number) {
    return (int) (number >>> 8) & (PAGE_BYTES - 1);
  }

  /** Packs a short Latin-1 string into a number. Any other gives -1, which none packs to. */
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

  @Override
  boolean isSameAt(int index, @Nullable Object value) {
    return value instanceof String text && matches(numbers[index], text);
  }

  private boolean matches(long number, String text) {
    int length = (int) number & 0xff;
    if (length != text.length() || length == AS_OBJECT) {
      return length == AS_OBJECT && text.equals(objects.get((int) (number >>> 8)));
    }
    if (length <= LONGEST_INLINE) {
      return number == inline(text);
    }
    byte[] bytes = pageOf(number);
    int start = offsetOf(number);
    int difference = 0;
    for (int index = 0; index < length; index++) {
      difference |= text.charAt(index) ^ (bytes[start + index] & 0xff);
    }
    return difference == 0;
  }

  @SuppressWarnings("deprecation") // A plain copy of Latin-1 bytes, small enough to inline.
  @Override
  public String get(int position) {
    long number = numbers[position];
    int length = (int) number & 0xff;
    if (length == AS_OBJECT) {
      return objects.get((int) (number >>> 8));
    }
    if (length > LONGEST_INLINE) {
      return new String(pageOf(number), 0, offsetOf(number), length);
    }
    byte[] bytes = new byte[length];
    for (int index = 0; index < length; index++) {
      bytes[index] = (byte) (number >>> 8 * (index + 1));
    }
    return new String(bytes, 0, 0, length);
  }

  @Override
  public long measure(int index, SizeEstimator estimator) {
    int length = (int) numbers[index] & 0xff;
    if (length == AS_OBJECT) {
      return estimator.measure(get(index));
    }
    return length > LONGEST_INLINE ? length : 0;
  }

  @Override
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    long sum = super.touch(indexes, count, prefetcher);
    for (int at = pageCount == 0 ? count : 0; at < count; at++) {
      long number = numbers[indexes[at]];
      int length = (int) number & 0xff;
      sum += length > LONGEST_INLINE && length != AS_OBJECT ? pageOf(number)[offsetOf(number)] : 0;
    }
    return sum;
  }
}
