package dev.heddle.api.context;

import dev.heddle.types.language.Unchecked;
import org.apache.spark.SparkException;

/** Refuses bad arguments in the words that Spark's callers expect. */
public final class Arguments {
  private Arguments() {}

  public static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException("requirement failed: " + message);
    }
  }

  /** Never returns: write {@code throw failure(message)}. */
  public static RuntimeException failure(String message) {
    throw Unchecked.rethrow(new SparkException(message));
  }
}
