package org.apache.spark.shuffle;

/** What a reader is given for its figures. Heddle adds those to the task's own. */
public interface ShuffleReadMetricsReporter {}
