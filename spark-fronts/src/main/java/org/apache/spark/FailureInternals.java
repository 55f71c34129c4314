package org.apache.spark;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives failures the conditions of Spark's catalogue. */
public final class FailureInternals {
  private static final Pattern CANCELLED = Pattern.compile("(?s)Job (\\d+) cancelled ?(.*)");

  private FailureInternals() {}

  /** Spark 4 has a condition for a cancelled job. */
  @SuppressWarnings("NullAway") // Spark's constructors take a null cause.
  public static SparkException ofJob(String message, @Nullable Throwable cause) {
    Matcher cancelled = CANCELLED.matcher(message);
    if (ScalaRelease.IS_2_12 || !cancelled.matches()) {
      return new SparkException(message, cause);
    }
    Map<String, String> parts = Map.of("jobId", cancelled.group(1), "reason", cancelled.group(2));
    return new SparkException("SPARK_JOB_CANCELLED", ScalaCollections.map(parts), cause);
  }
}
