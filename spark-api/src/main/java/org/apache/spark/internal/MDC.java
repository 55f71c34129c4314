package org.apache.spark.internal;

import org.jspecify.annotations.Nullable;

/** A named value in a message. */
public record MDC(LogKey key, @Nullable Object value) {
  public static MDC of(LogKey key, @Nullable Object value) {
    return new MDC(key, value);
  }
}
