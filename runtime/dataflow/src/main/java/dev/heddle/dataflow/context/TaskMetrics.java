package dev.heddle.dataflow.context;

import org.jspecify.annotations.Nullable;

/** What one task attempt did. Written by the task's thread, and read once it has ended. */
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
  public long fetchWaitNanos;

  /** The split that it opened last, which prints as the file and the range of bytes. */
  public @Nullable Object lastSplit;
}
