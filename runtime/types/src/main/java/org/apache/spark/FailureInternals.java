package org.apache.spark;

/** A seam: beside a Spark home, it gives failures the conditions of Spark's catalogue. */
public final class FailureInternals {
  private FailureInternals() {}

  public static SparkException ofCancelledJob(String message, int jobId, String reason) {
    return new SparkException(message);
  }
}
