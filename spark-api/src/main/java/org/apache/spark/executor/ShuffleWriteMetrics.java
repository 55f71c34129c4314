package org.apache.spark.executor;

/** What was written to a shuffle. */
public record ShuffleWriteMetrics(long bytesWritten, long recordsWritten) {
  ShuffleWriteMetrics plus(ShuffleWriteMetrics other) {
    return new ShuffleWriteMetrics(
        bytesWritten + other.bytesWritten, recordsWritten + other.recordsWritten);
  }
}
