package org.apache.spark;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.util.Map;

/** Gives failures the conditions of Spark's catalogue. */
public final class FailureInternals {
  private FailureInternals() {}

  /** Spark 4 has a condition for a cancelled job. */
  @SuppressWarnings("NullAway") // Spark's constructors take a null cause.
  public static SparkException ofCancelledJob(String message, int jobId, String reason) {
    if (ScalaRelease.IS_2_12) {
      return new SparkException(message);
    }
    Map<String, String> parts = Map.of("jobId", Integer.toString(jobId), "reason", reason);
    return new SparkException("SPARK_JOB_CANCELLED", ScalaCollections.map(parts), null);
  }
}
