package org.apache.spark.scheduler;

/** An attempt of a stage has succeeded or failed. */
public record SparkListenerStageCompleted(StageInfo stageInfo) implements SparkListenerEvent {}
