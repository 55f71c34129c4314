package org.apache.spark.scheduler;

/** An executor was lost or released. */
public record SparkListenerExecutorRemoved(long time, String executorId, String reason)
    implements SparkListenerEvent {}
