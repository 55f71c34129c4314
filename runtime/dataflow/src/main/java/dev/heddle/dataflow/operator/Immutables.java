package dev.heddle.dataflow.operator;

import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises the common values that nothing can change, and that may therefore be shared. */
public final class Immutables {
  private static final int OBJECT_BYTES = 24;

  private Immutables() {}

  /** Roughly the bytes that the value takes, or -1 if it is not known to be immutable. */
  public static long weight(@Nullable Object value) {
    if (value instanceof String text) {
      return 2L * (OBJECT_BYTES + text.length());
    }
    if (value instanceof Tuple2<?, ?> pair) {
      long first = weight(pair._1());
      long second = weight(pair._2());
      return first < 0 || second < 0 ? -1 : OBJECT_BYTES + first + second;
    }
    return value == null
            || value instanceof Integer
            || value instanceof Long
            || value instanceof Double
            || value instanceof Boolean
        ? OBJECT_BYTES
        : -1;
  }
}
