package dev.heddle.dataflow.memory;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Recognises the values that their source cannot change once it has handed them on. */
public final class FinalObjects {
  private static final int DEEPEST_FIELD = 4;

  private static final ClassValue<Boolean> FINAL_THROUGHOUT =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isFinalThroughout(type, 0);
        }
      };

  private FinalObjects() {}

  public static boolean includes(@Nullable Object value) {
    if (value instanceof Tuple2<?, ?> pair && pair.getClass() == Tuple2.class) {
      return includes(pair._1()) && includes(pair._2());
    }
    return value == null || Immutables.includes(value) || FINAL_THROUGHOUT.get(value.getClass());
  }

  private static boolean isFinalThroughout(Class<?> type, int depth) {
    if (type.isPrimitive() || type == String.class || Enum.class.isAssignableFrom(type)) {
      return true;
    }
    // A field of a class that can be extended may hold anything.
    if (type.isArray()
        || depth > DEEPEST_FIELD
        || (depth > 0 && !Modifier.isFinal(type.getModifiers()))) {
      return false;
    }
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (!Modifier.isStatic(modifiers)
            && !(Modifier.isFinal(modifiers) && isFinalThroughout(field.getType(), depth + 1))) {
          return false;
        }
      }
    }
    return true;
  }
}
