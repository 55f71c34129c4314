package org.apache.spark.util;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the sizes of the objects reachable from a root, each once. The engine's own estimates are
 * cheaper, but do not give Spark's figures.
 */
final class HeapWalk {
  private static final int REFERENCE =
      System.getProperty("java.vm.compressedOopsMode") == null ? 8 : 4;
  private static final int HEADER = 8 + REFERENCE;
  private static final int LONGEST_UNSAMPLED = 400;
  private static final int SAMPLE = 100;
  private static final int SEED = 42;
  private static final Map<Class<?>, Integer> WIDTHS =
      Map.of(
          long.class,
          8,
          double.class,
          8,
          int.class,
          4,
          float.class,
          4,
          char.class,
          2,
          short.class,
          2,
          byte.class,
          1,
          boolean.class,
          1);

  /**
   * The bytes of an instance before its last padding, and the references that are open to
   * reflection.
   */
  private record Instance(long bytes, List<Field> references) {}

  private static final ClassValue<Instance> INSTANCES =
      new ClassValue<>() {
        @Override
        protected Instance computeValue(Class<?> type) {
          return layOut(type);
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  long measure(@Nullable Object root) {
    Deque<Object> pending = new ArrayDeque<>();
    follow(root, pending);
    long bytes = 0;
    while (!pending.isEmpty()) {
      Object value = pending.pop();
      bytes += value.getClass().isArray() ? array(value, pending) : object(value, pending);
    }
    return bytes;
  }

  private void follow(@Nullable Object value, Deque<Object> pending) {
    if (value != null && seen.add(value)) {
      pending.push(value);
    }
  }

  private long object(Object value, Deque<Object> pending) {
    if (value instanceof Class
        || value instanceof ClassLoader
        || value.getClass().getName().startsWith("scala.reflect")) {
      return 0;
    }
    Instance instance = INSTANCES.get(value.getClass());
    for (Field field : instance.references()) {
      try {
        follow(field.get(value), pending);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return roundUp(instance.bytes(), 8);
  }

  private long array(Object array, Deque<Object> pending) {
    int length = Array.getLength(array);
    long own =
        roundUp(HEADER + Integer.BYTES, 8)
            + roundUp((long) length * width(array.getClass().getComponentType()), 8);
    if (!(array instanceof Object[] elements)) {
      return own;
    }
    if (length <= LONGEST_UNSAMPLED) {
      for (Object element : elements) {
        follow(element, pending);
      }
      return own;
    }
    // The larger sample may include what all elements share, so the smaller is scaled up.
    Random random = new Random(SEED);
    BitSet drawn = new BitSet();
    long first = sample(elements, random, drawn);
    long second = sample(elements, random, drawn);
    return own + Math.max(first, second) + Math.min(first, second) * (length / SAMPLE - 1);
  }

  private long sample(Object[] elements, Random random, BitSet drawn) {
    long bytes = 0;
    for (int taken = 0; taken < SAMPLE; ) {
      int index = random.nextInt(elements.length);
      if (!drawn.get(index)) {
        drawn.set(index);
        taken++;
        bytes += measure(elements[index]);
      }
    }
    return bytes;
  }

  /** A class's fields follow its superclass's, the widest first, and narrow ones fill the gaps. */
  private static Instance layOut(Class<?> type) {
    if (type.getSuperclass() == null) {
      return new Instance(HEADER, List.of());
    }
    Instance inherited = INSTANCES.get(type.getSuperclass());
    List<Field> references = new ArrayList<>(inherited.references());
    long[] bytesByWidth = new long[Long.BYTES + 1];
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        bytesByWidth[width(field.getType())] += width(field.getType());
        if (!field.getType().isPrimitive() && field.trySetAccessible()) {
          references.add(field);
        }
      }
    }
    long packed = inherited.bytes();
    long end = packed;
    for (int width = Long.BYTES; width > 0; width /= 2) {
      if (bytesByWidth[width] > 0) {
        end = Math.max(end, roundUp(packed, width) + bytesByWidth[width]);
        packed += bytesByWidth[width];
      }
    }
    return new Instance(roundUp(Math.max(end, packed), REFERENCE), references);
  }

  private static int width(Class<?> type) {
    return WIDTHS.getOrDefault(type, REFERENCE);
  }

  private static long roundUp(long bytes, int unit) {
    return (bytes + unit - 1) / unit * unit;
  }
}
