package dev.heddle.dataflow.memory;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * How the instances of a class lie on the heap.
 *
 * @param references the fields that point to other objects and are open to reflection
 */
@SuppressWarnings("ArrayRecordComponent")
record Shape(long bytes, Field[] references) {
  private static final int HEADER = 12;

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          long bytes = HEADER;
          List<Field> references = new ArrayList<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                bytes += widthOf(field.getType());
                if (!field.getType().isPrimitive() && field.trySetAccessible()) {
                  references.add(field);
                }
              }
            }
          }
          return new Shape((bytes + 7) & -8, references.toArray(new Field[0]));
        }
      };

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  /** The bytes of a field or an array element. */
  static int widthOf(Class<?> type) {
    if (type == long.class || type == double.class) {
      return 8;
    }
    if (type == byte.class || type == boolean.class) {
      return 1;
    }
    return type == char.class || type == short.class ? 2 : 4;
  }
}
