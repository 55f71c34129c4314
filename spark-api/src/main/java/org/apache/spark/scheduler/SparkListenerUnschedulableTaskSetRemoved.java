package org.apache.spark.scheduler;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerUnschedulableTaskSetRemoved(int stageId, int stageAttemptId)
    implements SparkListenerEvent {}
