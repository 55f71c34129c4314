package org.apache.spark.scheduler;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerExecutorExcludedForStage(
    long time, String executorId, int taskFailures, int stageId, int stageAttemptId)
    implements SparkListenerEvent {}
