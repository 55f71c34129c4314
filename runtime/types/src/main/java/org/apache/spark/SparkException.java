package org.apache.spark;

import dev.heddle.types.bridge.ScalaRelease;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failure of a job or of the engine. It is checked, but no method declares it. */
public class SparkException extends Exception implements SparkThrowable {
  private static final long serialVersionUID = 1L;

  public SparkException(String message) {
    super(message);
  }

  public SparkException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static SparkException internalError(String message) {
    return new Internal(message, null);
  }

  public static SparkException internalError(String message, Throwable cause) {
    return new Internal(message, cause);
  }

  private static final class Internal extends SparkException {
    private static final long serialVersionUID = 1L;

    private final String detail;

    Internal(String detail, @Nullable Throwable cause) {
      super("[INTERNAL_ERROR] " + detail + (ScalaRelease.IS_2_12 ? "" : " SQLSTATE: XX000"), cause);
      this.detail = detail;
    }

    @Override
    public String getCondition() {
      return "INTERNAL_ERROR";
    }

    @Override
    public Map<String, String> getMessageParameters() {
      return Map.of("message", detail);
    }
  }
}
