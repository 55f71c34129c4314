package org.apache.spark.scheduler;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerTaskGettingResult(TaskInfo taskInfo) implements SparkListenerEvent {}
