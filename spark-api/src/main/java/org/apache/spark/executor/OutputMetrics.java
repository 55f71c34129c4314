package org.apache.spark.executor;

/** What was saved. */
public record OutputMetrics(long bytesWritten, long recordsWritten) {
  OutputMetrics plus(OutputMetrics other) {
    return new OutputMetrics(
        bytesWritten + other.bytesWritten, recordsWritten + other.recordsWritten);
  }
}
