package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.Slot;
import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.scala.ScalaType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises values that cannot change, because their fields are final all the way down. */
public final class FinalObjects {
  private static final int DEEPEST_FIELD = 4;

  /** The fields whose values must be looked at, or nothing if an instance itself can change. */
  private static final ClassValue<Optional<Slot[]>> OPEN_FIELDS =
      new ClassValue<>() {
        @Override
        protected Optional<Slot[]> computeValue(Class<?> type) {
          return Optional.ofNullable(openFields(type, 0));
        }
      };

  private FinalObjects() {}

  public static boolean includes(@Nullable Object value) {
    return includes(value, 0);
  }

  private static boolean includes(@Nullable Object value, int depth) {
    if (value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer) {
      return true;
    }
    if (value instanceof Tuple2<?, ?> pair && pair.getClass() == Tuple2.class) {
      return includes(pair._1(), depth) && includes(pair._2(), depth);
    }
    Slot[] open = OPEN_FIELDS.get(value.getClass()).orElse(null);
    if (open == null || depth > DEEPEST_FIELD) {
      return false;
    }
    for (Slot field : open) {
      if (!includes(field.get(value), depth + 1)) {
        return false;
      }
    }
    return true;
  }

  private static Slot @Nullable [] openFields(Class<?> type, int depth) {
    ValueType row = ValueType.ofClass(type);
    ScalaType scala = ScalaType.of(type);
    if (type.isPrimitive()
        || Enum.class.isAssignableFrom(type)
        || scala == ScalaType.CONSTANT
        || (row != null && row.isConstant())
        || (scala == ScalaType.PRODUCT && type.getSuperclass() == Tuple2.class)) {
      return new Slot[0];
    }
    if (type.isArray() || depth > DEEPEST_FIELD) {
      return null;
    }
    List<Slot> open = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers)) {
          continue;
        }
        if (!Modifier.isFinal(modifiers) && scala != ScalaType.LIST_CELL) {
          return null;
        }
        if (!isSettled(field.getType(), depth + 1)) {
          if (!field.trySetAccessible()) {
            return null;
          }
          open.add(new Slot(field));
        }
      }
    }
    return open.toArray(new Slot[0]);
  }

  /** Whether no value of this declared type can change. A subclass could hold anything. */
  private static boolean isSettled(Class<?> type, int depth) {
    Slot[] open =
        Modifier.isFinal(type.getModifiers()) || type.isEnum() ? openFields(type, depth) : null;
    return open != null && open.length == 0;
  }
}
