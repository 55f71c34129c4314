package dev.heddle.dataflow.scala;

import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Scala's static objects, such as {@code None}, case objects and {@code ()}. */
public final class Singletons {
  private Singletons() {}

  /** Does not initialize the class. */
  public static boolean includes(Class<?> type) {
    return holder(type) != null;
  }

  /** The class's static object. Null if it has none, or the object's constructor has yet to run. */
  public static @Nullable Object instanceOf(Class<?> type) {
    Field holder = holder(type);
    try {
      return holder != null && holder.trySetAccessible() ? holder.get(null) : null;
    } catch (IllegalAccessException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private static @Nullable Field holder(Class<?> type) {
    boolean unit = type.getName().equals("scala.runtime.BoxedUnit");
    if (unit || type.getName().endsWith("$")) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(unit ? "UNIT" : "MODULE$")
            && field.getType() == type
            && Modifier.isStatic(field.getModifiers())) {
          return field;
        }
      }
    }
    return null;
  }
}
