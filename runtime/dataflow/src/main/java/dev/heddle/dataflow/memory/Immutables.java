package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.Slot;
import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.scala.ScalaType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises the common values that nothing can change, and that hash alike in every JVM. */
public final class Immutables {
  /** How deep to look. The limit bounds the cost, above all for a list. */
  private static final int DEEPEST_FIELD = 8;

  private Immutables() {}

  public static boolean includes(@Nullable Object value) {
    return includes(value, 0);
  }

  private static boolean includes(@Nullable Object value, int depth) {
    if (value instanceof Tuple2<?, ?> pair) {
      return pair.getClass() == Tuple2.class
          ? includes(pair._1(), depth) && includes(pair._2(), depth)
          : ScalaType.of(pair.getClass()) == ScalaType.PRODUCT;
    }
    ValueType type = ValueType.of(value);
    return type != null ? type.isConstant() : value == null || includesOfScala(value, depth);
  }

  private static boolean includesOfScala(Object value, int depth) {
    ScalaType type = ScalaType.of(value.getClass());
    if (type == ScalaType.CONSTANT || type == ScalaType.OTHER || depth == DEEPEST_FIELD) {
      return type == ScalaType.CONSTANT;
    }
    for (Slot field : Shape.of(value.getClass()).references()) {
      if (!includes(field.get(value), depth + 1)) {
        return false;
      }
    }
    return true;
  }
}
