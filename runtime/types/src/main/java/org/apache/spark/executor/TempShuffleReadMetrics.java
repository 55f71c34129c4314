package org.apache.spark.executor;

import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/** The reporter that a program's own RDD hands to a shuffle's reader. */
public class TempShuffleReadMetrics implements ShuffleReadMetricsReporter {
  TempShuffleReadMetrics() {}
}
