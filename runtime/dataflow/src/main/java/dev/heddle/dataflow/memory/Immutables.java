package dev.heddle.dataflow.memory;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises the common values that nothing can change, and that hash alike in every JVM. */
public final class Immutables {
  private static final int OBJECT_BYTES = 24;
  private static final Set<Class<?>> OTHER_SCALARS =
      Set.of(
          Float.class,
          Short.class,
          Byte.class,
          Character.class,
          BigDecimal.class,
          UUID.class,
          Instant.class,
          LocalDate.class,
          LocalDateTime.class,
          YearMonth.class);

  private Immutables() {}

  public static boolean includes(@Nullable Object value) {
    return isScalar(value)
        || (value instanceof Tuple2<?, ?> pair && includes(pair._1()) && includes(pair._2()));
  }

  private static boolean isScalar(@Nullable Object value) {
    return value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Double
        || value instanceof Boolean
        || value == null
        || OTHER_SCALARS.contains(value.getClass());
  }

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
    return isScalar(value) ? OBJECT_BYTES : -1;
  }
}
