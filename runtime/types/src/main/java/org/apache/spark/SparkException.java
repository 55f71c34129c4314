package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** A failure of a job or of the engine. It is checked, but no method declares it. */
public class SparkException extends Exception {
  private static final long serialVersionUID = 1L;

  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
