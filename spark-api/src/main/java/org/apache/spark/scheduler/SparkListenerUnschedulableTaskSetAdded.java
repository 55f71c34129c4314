package org.apache.spark.scheduler;

/** Never sent. It exists so that a listener whose methods name it can be loaded. */
public record SparkListenerUnschedulableTaskSetAdded(int stageId, int stageAttemptId)
    implements SparkListenerEvent {}
