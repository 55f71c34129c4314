package org.apache.spark.partial;

import org.jspecify.annotations.Nullable;

/** An estimate, and an interval that holds the true value with the given confidence. */
public record BoundedDouble(double mean, double confidence, double low, double high) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BoundedDouble that
        && mean == that.mean
        && confidence == that.confidence
        && low == that.low
        && high == that.high;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(mean)
        ^ Double.hashCode(confidence)
        ^ Double.hashCode(low)
        ^ Double.hashCode(high);
  }

  @Override
  public String toString() {
    return String.format("[%.3f, %.3f]", low, high);
  }
}
