package dev.heddle.dataflow.memory;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a value keeps alive. It follows every field, but only a few elements of a
 * large container. An object that many values share is counted with the first that one estimator
 * sees.
 */
public final class SizeEstimator {
  private static final int HEADER = 16;
  private static final int REFERENCE = 4;
  private static final int HASH_ENTRY = 40;
  private static final int SAMPLED_ELEMENTS = 8;
  private static final int DEEPEST_NESTING = 200;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private final List<Object> pending = new ArrayList<>();

  public static long sizeOf(@Nullable Object value) {
    return new SizeEstimator().measure(value);
  }

  /** How many objects it has looked at, which is what measuring has cost. */
  public int effort() {
    return seen.size();
  }

  public long measure(@Nullable Object value) {
    try {
      return measure(value, 0);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Fields are followed in a loop, since a linked structure may be of any length. */
  private long measure(@Nullable Object root, int nesting) throws IllegalAccessException {
    int base = pending.size();
    long bytes = visit(root, nesting);
    while (pending.size() > base) {
      bytes += visit(pending.remove(pending.size() - 1), nesting);
    }
    return bytes;
  }

  private long visit(@Nullable Object value, int nesting) throws IllegalAccessException {
    if (value instanceof Long || value instanceof Double || value instanceof Integer) {
      return 24;
    }
    if (value == null || isAmbient(value) || !seen.add(value)) {
      return 0;
    }
    if (value instanceof String text) {
      return 44L
          + (text.isEmpty() || text.charAt(text.length() / 2) <= 0xff ? 1L : 2L) * text.length();
    }
    Class<?> type = value.getClass();
    if (value instanceof Object[] array) {
      return HEADER + elements(Arrays.asList(array), REFERENCE, nesting);
    }
    if (type.isArray()) {
      return HEADER + (long) Array.getLength(value) * Shape.widthOf(type.getComponentType());
    }
    // Only the JDK's own containers are iterated: a user's may compute or consume as it goes.
    if (type.getClassLoader() == null && value instanceof Collection<?> collection) {
      return 3 * HEADER
          + elements(collection, collection instanceof RandomAccess ? 6 : HASH_ENTRY, nesting);
    }
    if (type.getClassLoader() == null && value instanceof Map<?, ?> map) {
      return 4 * HEADER
          + elements(map.keySet(), HASH_ENTRY, nesting)
          + elements(map.values(), 0, nesting);
    }
    Shape shape = Shape.of(type);
    for (Field field : shape.references()) {
      Object reference = field.get(value);
      if (reference != null) {
        pending.add(reference);
      }
    }
    return shape.bytes();
  }

  /** What would be alive without the value. */
  private static boolean isAmbient(Object value) {
    return value instanceof Unmeasured
        || value instanceof Enum
        || value instanceof Class
        || value instanceof ClassLoader
        || value instanceof Thread
        || value instanceof java.lang.ref.Reference
        || value instanceof TaskContext
        || value instanceof Broadcast;
  }

  private long elements(Collection<?> elements, int slotBytes, int nesting)
      throws IllegalAccessException {
    int size = elements.size();
    int samples =
        nesting == DEEPEST_NESTING ? 0 : size <= 2 * SAMPLED_ELEMENTS ? size : SAMPLED_ELEMENTS;
    List<Object> sampled = new ArrayList<>(samples);
    Iterator<?> inOrder = elements.iterator();
    try {
      for (int taken = 0; taken < samples; taken++) {
        sampled.add(
            elements instanceof List<?> list && elements instanceof RandomAccess
                ? list.get((int) ((long) taken * size / samples))
                : inOrder.next());
      }
    } catch (java.util.ConcurrentModificationException
        | NoSuchElementException
        | IndexOutOfBoundsException shared) {
      // Another thread is changing it, so it is not this value's alone.
      return 0;
    }
    long first = samples == 0 ? 0 : measure(sampled.get(0), nesting + 1);
    long others = 0;
    for (int taken = 1; taken < samples; taken++) {
      others += measure(sampled.get(taken), nesting + 1);
    }
    // The first element also paid for whatever they share, so it does not speak for the rest.
    double rest = samples < 2 ? 0 : (double) others * (size - 1) / (samples - 1);
    return (long) size * slotBytes
        + first
        + (long) Math.min(rest, Runtime.getRuntime().maxMemory());
  }
}
