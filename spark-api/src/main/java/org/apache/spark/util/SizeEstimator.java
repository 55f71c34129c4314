package org.apache.spark.util;

import org.jspecify.annotations.Nullable;

/** Tells how much heap an object keeps alive, by Spark's rules and so with its figures. */
public final class SizeEstimator {
  private SizeEstimator() {}

  public static long estimate(@Nullable Object value) {
    return new HeapWalk().measure(value);
  }
}
