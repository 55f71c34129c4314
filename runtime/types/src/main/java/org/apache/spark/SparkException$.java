package org.apache.spark;

/** The companion of {@link SparkException}. */
public final class SparkException$ {
  public static final SparkException$ MODULE$ = new SparkException$();

  private SparkException$() {}

  public SparkException internalError(String message) {
    return SparkException.internalError(message);
  }

  public SparkException internalError(String message, Throwable cause) {
    return SparkException.internalError(message, cause);
  }
}
