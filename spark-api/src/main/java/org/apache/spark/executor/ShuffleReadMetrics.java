package org.apache.spark.executor;

/** What was read from shuffles. */
public record ShuffleReadMetrics(
    long totalBytesRead, long remoteBytesRead, long recordsRead, long fetchWaitTime) {
  public long localBytesRead() {
    return totalBytesRead - remoteBytesRead;
  }

  ShuffleReadMetrics plus(ShuffleReadMetrics other) {
    return new ShuffleReadMetrics(
        totalBytesRead + other.totalBytesRead,
        remoteBytesRead + other.remoteBytesRead,
        recordsRead + other.recordsRead,
        fetchWaitTime + other.fetchWaitTime);
  }
}
