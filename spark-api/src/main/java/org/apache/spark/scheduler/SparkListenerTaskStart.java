package org.apache.spark.scheduler;

/** A task has taken a slot. */
public record SparkListenerTaskStart(int stageId, int stageAttemptId, TaskInfo taskInfo)
    implements SparkListenerEvent {}
