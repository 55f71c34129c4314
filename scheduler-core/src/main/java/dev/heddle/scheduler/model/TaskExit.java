package dev.heddle.scheduler.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a task left its executor. */
public sealed interface TaskExit {
  /**
   * The task computed its partition.
   *
   * @param outputBytes of its map output, or of its result
   * @param checksum of its map output. The order of the records shows only in the top 20 bits.
   * @param sizes of its map output, if the shuffle is measured
   * @param delivery hands its result and accumulator updates to the program. Runs for at most one
   *     attempt at a task, and must not block.
   */
  record Succeeded(
      long duration,
      long outputBytes,
      long checksum,
      @Nullable MapSizes sizes,
      List<Cached> cached,
      @Nullable Runnable delivery)
      implements TaskExit {
    /** For a task that reports no sizes. */
    public Succeeded(
        long duration,
        long outputBytes,
        long checksum,
        List<Cached> cached,
        @Nullable Runnable delivery) {
      this(duration, outputBytes, checksum, null, cached, delivery);
    }
  }

  /** A partition that the task left in its executor's cache. */
  record Cached(CachedPartitionId partition, long bytes) {}

  /**
   * The task threw.
   *
   * @param retryable false when every attempt would fail alike
   */
  record Failed(Failure failure, boolean retryable) implements TaskExit {}

  /** The task failed because its executor's local disks are full or damaged. */
  record DiskFailed(Failure failure) implements TaskExit {}

  /** The map output on an executor was missing, corrupt or out of reach. */
  record FetchFailed(int executorId, String message) implements TaskExit {}

  /** A cached partition was gone, and the attempt has no input from which to recompute it. */
  record CacheMissed() implements TaskExit {}

  /** The task gave up through no fault of its own: killed, taken back, or refused a commit. */
  record Withdrawn() implements TaskExit {}
}
