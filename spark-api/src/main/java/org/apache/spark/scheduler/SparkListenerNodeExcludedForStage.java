package org.apache.spark.scheduler;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerNodeExcludedForStage(
    long time, String hostId, int executorFailures, int stageId, int stageAttemptId)
    implements SparkListenerEvent {}
