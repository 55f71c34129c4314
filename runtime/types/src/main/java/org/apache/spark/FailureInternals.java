package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** A seam: beside a Spark home, it gives failures the conditions of Spark's catalogue. */
public final class FailureInternals {
  private FailureInternals() {}

  public static SparkException ofJob(String message, @Nullable Throwable cause) {
    return new SparkException(message, cause);
  }
}
