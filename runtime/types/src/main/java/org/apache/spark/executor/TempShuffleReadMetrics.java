package org.apache.spark.executor;

import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/**
 * The reporter that a program's own RDD hands to a shuffle's reader. It keeps nothing, since the
 * reader adds to the task's figures itself.
 */
public class TempShuffleReadMetrics implements ShuffleReadMetricsReporter {
  public TempShuffleReadMetrics() {}

  @Override
  public void incRemoteBlocksFetched(long amount) {}

  @Override
  public void incLocalBlocksFetched(long amount) {}

  @Override
  public void incRemoteBytesRead(long amount) {}

  @Override
  public void incLocalBytesRead(long amount) {}

  @Override
  public void incFetchWaitTime(long amount) {}

  @Override
  public void incRecordsRead(long amount) {}

  // The methods below are never called. They serve pushed shuffles and blocks fetched to disk.

  public void incRemoteBytesReadToDisk(long amount) {}

  public void incRemoteReqsDuration(long amount) {}

  public void incCorruptMergedBlockChunks(long amount) {}

  public void incMergedFetchFallbackCount(long amount) {}

  public void incRemoteMergedBlocksFetched(long amount) {}

  public void incLocalMergedBlocksFetched(long amount) {}

  public void incRemoteMergedChunksFetched(long amount) {}

  public void incLocalMergedChunksFetched(long amount) {}

  public void incRemoteMergedBytesRead(long amount) {}

  public void incLocalMergedBytesRead(long amount) {}

  public void incRemoteMergedReqsDuration(long amount) {}
}
