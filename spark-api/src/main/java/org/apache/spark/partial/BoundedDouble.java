package org.apache.spark.partial;

/** An estimate, and an interval that holds the true value with the given confidence. */
public record BoundedDouble(double mean, double confidence, double low, double high) {
  @Override
  public String toString() {
    return String.format("[%.3f, %.3f]", low, high);
  }
}
