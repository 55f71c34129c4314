package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A growing array that avoids an object for each element, for as long as all elements are of one
 * common type. That saves the cache misses and garbage collection of millions of objects. Numbers
 * are unboxed from the start. Pairs, strings, decimals and dates are taken apart once they outgrow
 * the processor's cache. Each form of storage is a subclass.
 */
public abstract class Column {
  int size;

  public static Column ofValues() {
    return new ObjectColumn(false, 0);
  }

  /**
   * Replaces an element, or adds one after the last. Gives the column that holds the elements from
   * now on: a new one if the value does not suit this column's form.
   */
  public abstract Column put(int index, @Nullable Object value);

  public abstract @Nullable Object get(int index);

  /** Adds a number to an element held unboxed with the same type. Otherwise only gives false. */
  public boolean increase(int index, Object value) {
    return false;
  }

  boolean equalsAt(int index, @Nullable Object value) {
    return isSameAt(index, value) || Objects.equals(value, get(index));
  }

  /** A quick test of equality that may miss equal values, such as (1, 1) and (1L, 1L). */
  abstract boolean isSameAt(int index, @Nullable Object value);

  /** The heap that an element takes beyond one number or reference. */
  public abstract long measure(int index, SizeEstimator estimator);

  /** Prefetches the elements at the indexes, and what they point to. The result means nothing. */
  abstract long touch(int[] indexes, int count, Prefetcher prefetcher);
}
