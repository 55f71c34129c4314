package org.apache.spark.util;

import org.jspecify.annotations.Nullable;

/** The companion of {@link SizeEstimator}. */
public final class SizeEstimator$ {
  public static final SizeEstimator$ MODULE$ = new SizeEstimator$();

  private SizeEstimator$() {}

  public long estimate(@Nullable Object value) {
    return SizeEstimator.estimate(value);
  }
}
