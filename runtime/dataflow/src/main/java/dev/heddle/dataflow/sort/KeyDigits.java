package dev.heddle.dataflow.sort;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.None$;
import scala.Product;
import scala.Some;
import scala.Tuple2;

/**
 * Spells keys as bytes that sort in the order of an {@link OrderShape}, and gives a window of eight
 * bytes at a time. No key's spelling is a prefix of another's, so the parts of a tuple can follow
 * each other. Not thread-safe.
 */
final class KeyDigits {
  private static final int WIDE_CHARACTER = 0xff;

  private final OrderShape shape;
  private long window;

  /** Where the next byte goes, counted from the start of the window. */
  private int position;

  private boolean cut;

  /** Some key had bytes after its window. */
  boolean goesOn;

  /** Some key's spelling ended at a part that only the comparator can order. */
  boolean incomplete;

  /** Some key was not of the ordering's type, so its window means nothing. */
  boolean failed;

  KeyDigits(OrderShape shape) {
    this.shape = shape;
  }

  /** The eight bytes from an offset, with zeroes after the key's last. */
  long of(@Nullable Object key, int offset) {
    window = 0;
    position = -offset;
    try {
      cut = !spell(shape, key, 0);
    } catch (RuntimeException leftToTheComparator) {
      failed = true;
    }
    goesOn |= position > Long.BYTES;
    return window;
  }

  /** Whether the latest key's spelling stopped before the end of the key. */
  boolean wasCut() {
    return cut;
  }

  /**
   * False if spelling must stop here. {@code flip} has all bits set to reverse the order, or is 0.
   */
  private boolean spell(OrderShape part, @Nullable Object value, long flip) {
    if (part.type() != null && (value == null || value.getClass() != part.type())) {
      failed = true;
      return false;
    }
    return switch (part.kind()) {
      case WHOLE -> whole(((Number) Objects.requireNonNull(value)).longValue(), flip);
      case FLOATING -> {
        long bits = Double.doubleToLongBits(((Number) Objects.requireNonNull(value)).doubleValue());
        yield put(bits ^ (bits >> 63 | Long.MIN_VALUE) ^ flip, Long.BYTES);
      }
      case TEXT -> text((String) Objects.requireNonNull(value), flip);
      case BOOLEAN -> put((Objects.equals(value, true) ? 1 : 0) ^ flip, 1);
      case REVERSE -> spell(part.parts().get(0), value, ~flip);
      case TUPLE -> tuple(part, Objects.requireNonNull(value), flip);
      case OPTION ->
          value instanceof None$
              ? put(flip, 1)
              : put(1 ^ flip, 1)
                  && spell(
                      part.parts().get(0), ((Some<?>) Objects.requireNonNull(value)).get(), flip);
      case BY ->
          spell(part.parts().get(0), Objects.requireNonNull(part.function()).apply(value), flip);
      case UNKNOWN -> {
        incomplete = true;
        yield false;
      }
    };
  }

  private boolean tuple(OrderShape part, Object tuple, long flip) {
    if (tuple instanceof Tuple2<?, ?> pair) {
      return spell(part.parts().get(0), pair._1(), flip)
          && spell(part.parts().get(1), pair._2(), flip);
    }
    boolean more = true;
    for (int index = 0; more && index < part.parts().size(); index++) {
      more = spell(part.parts().get(index), ((Product) tuple).productElement(index), flip);
    }
    return more;
  }

  /** Spells a byte for the sign and the length, then only the bytes that the number needs. */
  private boolean whole(long number, long flip) {
    long sign = number >> 63;
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(number ^ sign)) / Byte.SIZE;
    return put((0x80 + length) ^ sign ^ flip, 1) && (length == 0 || put(number ^ flip, length));
  }

  /** A zero byte ends the text, so each character is spelt as its code plus one. */
  private boolean text(String text, long flip) {
    for (int index = 0; index < text.length(); index++) {
      int character = text.charAt(index);
      boolean more =
          character + 1 < WIDE_CHARACTER
              ? put((character + 1) ^ flip, 1)
              : put((WIDE_CHARACTER << 16 | character) ^ flip, 3);
      if (!more) {
        return false;
      }
    }
    return put(flip, 1);
  }

  /** Appends the lowest bytes of a number. False once the window has overflowed. */
  private boolean put(long number, int length) {
    long bits = number & -1L >>> Long.SIZE - Byte.SIZE * length;
    int start = position;
    position += length;
    if (position > 0 && start < Long.BYTES) {
      int shift = Byte.SIZE * (Long.BYTES - position);
      window |= shift >= 0 ? bits << shift : bits >>> -shift;
    }
    return position <= Long.BYTES;
  }
}
