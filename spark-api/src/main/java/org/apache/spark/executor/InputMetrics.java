package org.apache.spark.executor;

/** What was read from files. */
public record InputMetrics(long bytesRead, long recordsRead) {
  InputMetrics plus(InputMetrics other) {
    return new InputMetrics(bytesRead + other.bytesRead, recordsRead + other.recordsRead);
  }
}
