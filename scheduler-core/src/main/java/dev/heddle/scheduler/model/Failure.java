package dev.heddle.scheduler.model;

import org.jspecify.annotations.Nullable;

/**
 * Why a task, stage or job failed.
 *
 * @param cause the user's exception, still serialized, because reading it runs user code
 */
public record Failure(String message, byte @Nullable [] cause) {
  public Failure(String message) {
    this(message, null);
  }

  public Failure withPrefix(String prefix) {
    return new Failure(prefix + message, cause);
  }
}
