package dev.heddle.dataflow.memory;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a value keeps alive, in bounded time: it looks at a few elements of each
 * container and a few hundred objects in all.
 */
public final class SizeEstimator {
  private static final int HEADER = 16;
  private static final int REFERENCE = 4;
  private static final int HASH_ENTRY = 40;
  private static final int SAMPLED_ELEMENTS = 8;
  private static final int MAXIMUM_DEPTH = 12;
  private static final int MAXIMUM_OBJECTS = 400;

  private record Shape(long bytes, List<Field> references) {}

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          long bytes = 12;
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
          return new Shape((bytes + 7) & -8, references);
        }
      };

  private @Nullable Set<Object> seen;

  /** An object that many values share is counted with the first of them that one estimator sees. */
  public SizeEstimator() {}

  public static long sizeOf(@Nullable Object value) {
    return new SizeEstimator().measure(value);
  }

  public long measure(@Nullable Object value) {
    return measure(value, 0, new int[] {MAXIMUM_OBJECTS});
  }

  private long measure(@Nullable Object value, int depth, int[] allowance) {
    if (value == null
        || value instanceof Unmeasured
        || value instanceof Enum
        || value instanceof Class
        || value instanceof ClassLoader) {
      return 0;
    }
    if (value instanceof Long || value instanceof Double || value instanceof Integer) {
      return 24;
    }
    if (value instanceof String text) {
      return 44L
          + (text.isEmpty() || text.charAt(text.length() / 2) <= 0xff ? 1L : 2L) * text.length();
    }
    if (seen == null) {
      seen = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    if (!seen.add(value)) {
      return 0;
    }
    Class<?> type = value.getClass();
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return HEADER + (long) Array.getLength(value) * widthOf(type.getComponentType());
    }
    if (depth == MAXIMUM_DEPTH || allowance[0]-- <= 0) {
      return 2 * HEADER;
    }
    if (value instanceof Object[] array) {
      return HEADER + elements(Arrays.asList(array), REFERENCE, depth, allowance);
    }
    // Only the JDK's own containers are walked: a user's may compute or consume as it iterates.
    if (type.getClassLoader() == null && value instanceof Collection<?> collection) {
      int slot = collection instanceof RandomAccess ? 6 : HASH_ENTRY;
      return 3 * HEADER + elements(collection, slot, depth, allowance);
    }
    if (type.getClassLoader() == null && value instanceof Map<?, ?> map) {
      return 4 * HEADER
          + elements(map.keySet(), HASH_ENTRY, depth, allowance)
          + elements(map.values(), 0, depth, allowance);
    }
    Shape shape = SHAPES.get(type);
    long bytes = shape.bytes();
    try {
      for (Field field : shape.references()) {
        bytes += measure(field.get(value), depth + 1, allowance);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return bytes;
  }

  private long elements(Collection<?> elements, int slotBytes, int depth, int[] allowance) {
    int size = elements.size();
    int samples = Math.min(size, SAMPLED_ELEMENTS);
    Iterator<?> inOrder = elements.iterator();
    long total = 0;
    long first = 0;
    int taken = 0;
    for (; taken < samples && (taken < 2 || allowance[0] > 0) && inOrder.hasNext(); taken++) {
      Object element =
          elements instanceof List<?> list && elements instanceof RandomAccess
              ? list.get((int) ((long) taken * size / samples))
              : inOrder.next();
      long bytes = measure(element, depth + 1, allowance);
      total += bytes;
      first = taken == 0 ? bytes : first;
    }
    // The first element also paid for whatever the elements share, so it does not speak for the
    // rest.
    long unseen = taken < 2 ? 0 : (total - first) * (size - taken) / (taken - 1);
    return (long) size * slotBytes + total + unseen;
  }

  private static int widthOf(Class<?> type) {
    if (type == long.class || type == double.class) {
      return 8;
    }
    if (type == byte.class || type == boolean.class) {
      return 1;
    }
    return type == char.class || type == short.class ? 2 : 4;
  }
}
