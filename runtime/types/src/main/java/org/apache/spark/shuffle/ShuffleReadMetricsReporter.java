package org.apache.spark.shuffle;

/** Is told what a shuffle reader has read, when it or its task ends. Time is in milliseconds. */
public interface ShuffleReadMetricsReporter {
  void incRemoteBlocksFetched(long amount);

  void incLocalBlocksFetched(long amount);

  void incRemoteBytesRead(long amount);

  void incLocalBytesRead(long amount);

  void incFetchWaitTime(long amount);

  void incRecordsRead(long amount);
}
