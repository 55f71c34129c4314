package org.apache.spark;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives failures
 * Spark's error conditions.
 */
public final class FailureInternals {
  private FailureInternals() {}

  public static SparkException ofCancelledJob(String message, int jobId, String reason) {
    return new SparkException(message);
  }
}
