package org.apache.spark.shuffle;

/** Is told what a task writes to a shuffle or to a spill. The time is in nanoseconds. */
public interface ShuffleWriteMetricsReporter {
  void incBytesWritten(long amount);

  void incRecordsWritten(long amount);

  void incWriteTime(long amount);

  void decBytesWritten(long amount);

  void decRecordsWritten(long amount);
}
