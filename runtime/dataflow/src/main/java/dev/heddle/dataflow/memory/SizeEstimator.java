package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.Slot;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a value keeps alive. It follows every field, and leaves the elements of a
 * large container to a {@link SizeSampler}. An object that many values share is counted with the
 * first that one estimator sees. The same objects always give the same estimate.
 */
public final class SizeEstimator {
  private static final int ARRAY_HEADER = 16;
  private static final int STRING = 24 + ARRAY_HEADER + 4;
  private static final int NODE = 16 + 6 * Shape.REFERENCE;
  private static final int FEW_ELEMENTS = 16;
  private static final int DEEPEST_NESTING = 50;
  private static final int GLANCES_AN_EFFORT = 8;

  /** A string's array. It takes one or two bytes a character, and no public method tells which. */
  private static final Slot STRING_BYTES = Slot.of(String.class, "value");

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private final List<Object> pending = new ArrayList<>();
  private int nesting;
  private long glances;

  public static long sizeOf(@Nullable Object value) {
    return new SizeEstimator().measure(value);
  }

  /** What measuring has cost, in objects measured. */
  public int effort() {
    return (int) Math.min(Integer.MAX_VALUE, seen.size() + glances / GLANCES_AN_EFFORT);
  }

  /** Fields are followed in a loop, since a linked structure may be of any length. */
  public long measure(@Nullable Object value) {
    int base = pending.size();
    long bytes = value == null ? 0 : visit(value);
    while (pending.size() > base) {
      bytes += visit(pending.remove(pending.size() - 1));
    }
    return bytes;
  }

  private long visit(Object value) {
    if (value instanceof String text) {
      return seen.add(text) ? STRING + (long) Array.getLength(STRING_BYTES.get(text)) : 0;
    }
    Shape shape = Shape.of(value.getClass());
    if (shape.kind() == Shape.Kind.AMBIENT || shape.kind() == Shape.Kind.FIXED) {
      return shape.bytes();
    }
    if (!seen.add(value)) {
      return 0;
    }
    if (shape.kind() == Shape.Kind.LINKED) {
      return shape.bytes() + linked(value, shape);
    }
    if (shape.kind() == Shape.Kind.FIELDS || shape.kind() == Shape.Kind.COUNTED) {
      for (Slot field : shape.references()) {
        follow(field.get(value));
      }
      return shape.bytes();
    }
    int length = Array.getLength(value);
    return ARRAY_HEADER
        + length * shape.bytes()
        + (value instanceof Object[] array ? elements(Arrays.asList(array).iterator(), length) : 0);
  }

  private void follow(@Nullable Object value) {
    if (value != null) {
      pending.add(value);
    }
  }

  private long linked(Object container, Shape shape) {
    long bytes = 0;
    for (Slot table : shape.references()) {
      bytes += table.get(container) instanceof Object[] buckets ? buckets.length : 0;
    }
    bytes *= Shape.REFERENCE;
    if (container instanceof Map<?, ?> map) {
      int size = map.size();
      return bytes
          + (long) size * NODE
          + elements(map.keySet().iterator(), size)
          + elements(map.values().iterator(), size);
    }
    Collection<?> list = (Collection<?>) container;
    return (long) list.size() * NODE + elements(list.iterator(), list.size());
  }

  private long elements(Iterator<?> elements, int size) {
    SizeSampler sampler =
        size <= FEW_ELEMENTS || nesting == DEEPEST_NESTING ? null : new SizeSampler(this);
    int outerNesting = nesting;
    nesting += sampler == null ? 0 : 1;
    glances += size;
    long bytes = 0;
    try {
      for (int taken = 0; taken < size; taken++) {
        Object element = elements.next();
        if (sampler == null) {
          follow(element);
        } else {
          bytes += sampler.weigh(element);
        }
      }
    } catch (ConcurrentModificationException | java.util.NoSuchElementException shared) {
      // Another thread is changing the container, so it is shared and is not counted.
      bytes = 0;
    }
    nesting = outerNesting;
    return bytes;
  }
}
