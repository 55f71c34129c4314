package dev.heddle.dataflow.task;

import java.util.List;

/** How a task attempt ended. Its metrics and newly cached partitions are on the task itself. */
public sealed interface TaskOutcome {
  /**
   * @param result in {@code Pages} of the records codec; from a map task none, or its {@code
   *     ReducerSizes}
   * @param checksum of a map task's output, whose size is in the metrics
   * @param accumulators for {@code Accumulators.merge}; empty if the task has none
   */
  record Succeeded(List<byte[]> result, long checksum, byte[] accumulators)
      implements TaskOutcome {}

  /** The result alone is more than a job may return. */
  record ResultTooLarge() implements TaskOutcome {}

  /** Not {@code retriable} if another attempt could only fail in the same way. */
  record Failed(Throwable error, boolean retriable) implements TaskOutcome {}

  /** The named executor's output for the shuffle must be computed again. */
  record FetchFailed(int shuffleId, String executorId, String message) implements TaskOutcome {}

  /** Another attempt may commit; this one is not at fault. */
  record Denied() implements TaskOutcome {}

  /** The task stopped because it was told to. */
  record Killed(String reason) implements TaskOutcome {}
}
