package dev.heddle.dataflow.context;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What one task attempt did. Only the task's thread writes it. */
public final class TaskMetrics {
  public long inputBytes;
  public long inputRecords;
  public long outputBytes;
  public long outputRecords;
  public long shuffleReadBytes;
  public long shuffleRemoteBytes;
  public long shuffleReadRecords;
  public long shuffleWriteBytes;
  public long shuffleWriteRecords;
  public long spilledBytes;

  /** What the spilled records took in memory. The engine's own operators hold them serialized. */
  public long spilledMemoryBytes;

  /** The sum of the peaks that Spark's operators report. */
  public long reportedPeakBytes;

  public long fetchWaitNanos;
  public long shuffleReadSegments;
  public long shuffleRemoteSegments;
  public long shuffleWriteNanos;
  public long decodeNanos;
  public long decodeCpuNanos;
  public long resultNanos;

  /** Gives this thread's CPU time. Null unless a listener wants it, since reading it costs time. */
  public @Nullable LongSupplier cpuClock;

  /** The split that the task opened last. It prints as a file and a range of bytes. */
  public @Nullable Object lastSplit;

  public void spilled(long bytes) {
    spilledBytes += bytes;
    spilledMemoryBytes += bytes;
  }

  public long cpuNanos() {
    return cpuClock == null ? 0 : cpuClock.getAsLong();
  }

  public void addShuffleReads(TaskMetrics reader) {
    shuffleReadBytes += reader.shuffleReadBytes;
    shuffleRemoteBytes += reader.shuffleRemoteBytes;
    shuffleReadRecords += reader.shuffleReadRecords;
    shuffleReadSegments += reader.shuffleReadSegments;
    shuffleRemoteSegments += reader.shuffleRemoteSegments;
    fetchWaitNanos += reader.fetchWaitNanos;
  }
}
