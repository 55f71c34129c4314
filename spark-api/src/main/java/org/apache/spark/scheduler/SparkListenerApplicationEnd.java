package org.apache.spark.scheduler;

/** The context has stopped. */
public record SparkListenerApplicationEnd(long time) implements SparkListenerEvent {}
