package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.codec.ValueType.Prefix;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys into 64-bit numbers whose unsigned order never contradicts the keys' order. What equal
 * prefixes mean depends on all the keys seen so far.
 */
final class KeyPrefixes {
  /** What equal prefixes say about their keys. */
  enum Ties {
    /** The keys are equal. */
    EQUAL,
    /** The keys agree so far; their next characters or digits make a further prefix. */
    CONTINUE,
    /** The keys may differ in any way, and must be compared. */
    COMPARE
  }

  static final int CHARACTERS = Long.BYTES;

  private final boolean natural;
  private final long flip;
  private final boolean tuples;

  /** Null unless the comparator is one of Scala's orderings. */
  private final @Nullable KeyDigits digits;

  private @Nullable Class<?> type;
  private @Nullable ValueType row;
  private boolean mixed;
  private boolean inexact;

  KeyPrefixes(KeyOrder<?> order) {
    this.natural = order.comparator() == null;
    this.flip = order.ascending() ? 0 : -1;
    OrderShape shape = OrderShape.of(order.comparator());
    this.tuples = shape.core() == OrderShape.Kind.TUPLE;
    this.digits = shape.core() == OrderShape.Kind.UNKNOWN ? null : new KeyDigits(shape);
  }

  /** False if the prefixes mean nothing, and only the comparator can sort. */
  boolean areUsable() {
    return digits == null ? natural && !mixed : !digits.failed;
  }

  /** Gives the {@link #ties} and resets them, to describe only the prefixes made from now on. */
  Ties takeTies() {
    Ties ties = ties();
    if (digits != null) {
      digits.goesOn = false;
    }
    return ties;
  }

  Ties ties() {
    if (digits != null) {
      return digits.goesOn ? Ties.CONTINUE : digits.incomplete ? Ties.COMPARE : Ties.EQUAL;
    }
    if (inexact) {
      return Ties.COMPARE;
    }
    return row != null && row.prefix() == Prefix.CHARACTERS ? Ties.CONTINUE : Ties.EQUAL;
  }

  long of(@Nullable Object key) {
    if (digits != null) {
      return digits.failed ? 0 : digits.of(key, 0) ^ flip;
    }
    if (key == null || key.getClass() != type) {
      mixed |= key == null || type != null;
      type = key == null ? null : key.getClass();
      row = ValueType.of(key);
      inexact |= row == null || row.prefix() == Prefix.NONE || row.prefix() == Prefix.COARSE;
    }
    if (key instanceof String text) {
      return characters(text, 0);
    }
    return (row == null || key == null ? 0 : row.sortPrefix(key)) ^ Long.MIN_VALUE ^ flip;
  }

  /** Whether the latest key was a tuple that its prefix does not cover. Such prefixes often tie. */
  boolean cutTuple() {
    return tuples && digits != null && digits.wasCut();
  }

  /** The further prefix of a key whose ties {@link Ties#CONTINUE}. */
  long of(Object key, int offset) {
    return digits == null ? characters((String) key, offset) : digits.of(key, offset) ^ flip;
  }

  /** False if the further prefix is known to be empty. */
  boolean reaches(Object key, int offset) {
    return digits != null || ((String) key).length() > offset;
  }

  /** One byte for each character from an offset. A character beyond Latin-1 ends the prefix. */
  private long characters(String text, int offset) {
    long prefix = 0;
    int end = Math.min(text.length(), offset + CHARACTERS);
    for (int index = offset; index < end; index++) {
      char character = text.charAt(index);
      int shift = Long.SIZE - Byte.SIZE * (index - offset + 1);
      if (character > 0xff) {
        inexact = true;
        return (prefix | -1L >>> (Long.SIZE - Byte.SIZE - shift)) ^ flip;
      }
      prefix |= (long) character << shift;
    }
    return prefix ^ flip;
  }
}
