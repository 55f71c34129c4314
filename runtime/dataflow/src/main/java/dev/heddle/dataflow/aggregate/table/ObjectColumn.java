package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds its elements as objects. Every column starts in this form, and may fall back to it. */
final class ObjectColumn extends Column {
  private static final int DEEPEST_PAIR = 2;

  private final boolean holdsKeys;
  private final int depth;
  private @Nullable Object[] objects = {};

  /**
   * @param holdsKeys whether no element is ever replaced, so that strings may be packed
   * @param depth how many pairs enclose the elements
   */
  ObjectColumn(boolean holdsKeys, int depth) {
    this.holdsKeys = holdsKeys;
    this.depth = depth;
  }

  /** The elements of a column whose form has met a value that it cannot hold. */
  static Column copyOf(Column other) {
    ObjectColumn copy = new ObjectColumn(false, DEEPEST_PAIR);
    copy.objects = new Object[other.size + other.size / 2 + 1];
    for (; copy.size < other.size; copy.size++) {
      copy.objects[copy.size] = other.get(copy.size);
    }
    return copy;
  }

  @Override
  public Column put(int index, @Nullable Object value) {
    if (index == objects.length) {
      return grown(value).put(index, value);
    }
    // Storing an unchanged reference would still dirty its card for the collector.
    if (objects[index] != value) {
      objects[index] = value;
    }
    size = Math.max(size, index + 1);
    return this;
  }

  private Column grown(@Nullable Object next) {
    Column denser =
        size == 0
            ? NumberColumn.unboxing(next)
            : size == KeyIndex.CACHED_KEYS ? takenApart() : null;
    if (denser == null) {
      objects = Arrays.copyOf(objects, Math.max(16, size * 2));
      return this;
    }
    for (int index = 0; index < size; index++) {
      denser = denser.put(index, objects[index]);
    }
    return denser;
  }

  /** An empty column of the form that suits all the elements, if there is one. */
  private @Nullable Column takenApart() {
    boolean strings = holdsKeys;
    boolean pairs = depth < DEEPEST_PAIR;
    for (Object element : objects) {
      strings &= element instanceof String;
      pairs &= PairColumn.isPair(element);
    }
    if (strings) {
      return new TextColumn();
    }
    if (pairs) {
      return new PairColumn(
          new ObjectColumn(holdsKeys, depth + 1), new ObjectColumn(holdsKeys, depth + 1));
    }
    ValueType type = ValueType.of(objects[0]);
    for (Object value : objects) {
      if (type == null || type.pack(value) == ValueType.UNPACKED) {
        return null;
      }
    }
    return type == null ? null : new NumberColumn.Packed(type);
  }

  @Override
  public @Nullable Object get(int index) {
    return objects[index];
  }

  @Override
  boolean equalsAt(int index, @Nullable Object value) {
    return Objects.equals(value, objects[index]);
  }

  @Override
  boolean isSameAt(int index, @Nullable Object value) {
    // Inside a tuple, numbers compare by Scala's rules, so Java's equals cannot decide for them.
    return value instanceof Number ? value == objects[index] : equalsAt(index, value);
  }

  @Override
  public long measure(int index, SizeEstimator estimator) {
    return estimator.measure(objects[index]);
  }

  @Override
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    return prefetcher.touch(objects, indexes, count);
  }
}
