package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A growing array that holds no object for each element for as long as all are of one common type.
 * That spares the cache misses and the collector's work of millions of them. Numbers are unboxed
 * from the start; pairs, strings, decimals and dates are taken apart once there are too many for
 * the cache. Each form is a subclass.
 */
public abstract class Column {
  int size;

  public static Column ofValues() {
    return new ObjectColumn(false, 0);
  }

  /**
   * Replaces an element, or adds one after the last. Gives the column that holds the elements from
   * now on, which is another if the value does not suit this one's form.
   */
  public abstract Column put(int index, @Nullable Object value);

  public abstract @Nullable Object get(int index);

  /**
   * Adds a number to an element. False, with nothing done, unless it is unboxed and of that type.
   */
  public boolean increase(int index, Object value) {
    return false;
  }

  boolean equalsAt(int index, @Nullable Object value) {
    return isSameAt(index, value) || Objects.equals(value, get(index));
  }

  /** Never true of unequal values. May be false of equal ones, such as (1, 1) and (1L, 1L). */
  abstract boolean isSameAt(int index, @Nullable Object value);

  /** The heap that an element takes beyond one number or reference. */
  public abstract long measure(int index, SizeEstimator estimator);

  /** Reads the elements at the indexes, and what they point to first. The result means nothing. */
  abstract long touch(int[] indexes, int count, Prefetcher prefetcher);
}
