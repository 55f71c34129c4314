package dev.heddle.programs.pipelines;

import org.apache.spark.api.java.function.Function2;

/** Associative functions, of which all but the first show the order of their arguments. */
enum Reducer {
  GREATER,
  FIRST,
  LAST,
  /** Reads each number as a function {@code a * x + b}. Zero is the identity. */
  COMPOSE;

  private static final int PRIME = 997;

  /** Draws one that gives the same answer for these rows on both engines. */
  static Reducer drawFor(Rows rows, Draws draws) {
    if (rows.order() == Order.OPEN) {
      return GREATER;
    }
    return rows.value() instanceof Hostile || draws.oneIn(2)
        ? draws.oneOf(GREATER, FIRST, LAST)
        : COMPOSE;
  }

  Function2<Object, Object, Object> on(ValueType type) {
    return switch (this) {
      case GREATER -> (a, b) -> type.number(a) > type.number(b) ? a : b;
      case FIRST -> (a, b) -> a;
      case LAST -> (a, b) -> b;
      case COMPOSE -> (a, b) -> type.of(compose(type.number(a), type.number(b)));
    };
  }

  private static long compose(long first, long second) {
    long slope = slope(first) * slope(second) % PRIME;
    long offset = (first % 1000 * slope(second) + second % 1000) % PRIME;
    return (slope - 1) * 1000 + offset;
  }

  private static long slope(long number) {
    return number / 1000 % (PRIME - 1) + 1;
  }
}
