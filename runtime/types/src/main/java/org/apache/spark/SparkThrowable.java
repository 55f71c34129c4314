package org.apache.spark;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An error that may name its condition. Most of Heddle's errors have none, and give null. */
public interface SparkThrowable {
  default @Nullable String getCondition() {
    return null;
  }

  default @Nullable String getErrorClass() {
    return getCondition();
  }

  default @Nullable String getSqlState() {
    return isInternalError() ? "XX000" : null;
  }

  default boolean isInternalError() {
    return String.valueOf(getErrorClass()).startsWith("INTERNAL_ERROR");
  }

  default Map<String, String> getMessageParameters() {
    return Map.of();
  }
}
