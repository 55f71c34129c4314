package dev.heddle.scheduler.model;

import org.jspecify.annotations.Nullable;

/**
 * Why a task, stage or job failed.
 *
 * @param cause the user's exception, still serialized, because reading it runs user code
 * @param cancelled present only if the program cancelled the job
 */
public record Failure(String message, byte @Nullable [] cause, @Nullable Cancelled cancelled) {
  /** Which job the program cancelled, and why. The reason may be empty. */
  public record Cancelled(int jobId, String reason) {}

  public static Failure cancellation(int jobId, String reason) {
    String message = ("Job " + jobId + " cancelled " + reason).strip();
    return new Failure(message, null, new Cancelled(jobId, reason));
  }

  public Failure(String message, byte @Nullable [] cause) {
    this(message, cause, null);
  }

  public Failure(String message) {
    this(message, null);
  }

  public Failure withPrefix(String prefix) {
    return new Failure(prefix + message, cause);
  }
}
