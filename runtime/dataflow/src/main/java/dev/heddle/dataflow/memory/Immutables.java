package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.ValueType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises the common values that nothing can change, and that hash alike in every JVM. */
public final class Immutables {
  private Immutables() {}

  public static boolean includes(@Nullable Object value) {
    if (value instanceof Tuple2<?, ?> pair) {
      return pair.getClass() == Tuple2.class && includes(pair._1()) && includes(pair._2());
    }
    ValueType type = ValueType.of(value);
    return type == null ? value == null : type.isConstant();
  }
}
