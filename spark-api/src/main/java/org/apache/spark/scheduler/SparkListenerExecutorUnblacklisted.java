package org.apache.spark.scheduler;

/** Never sent. It exists so that a listener whose methods name it can be loaded. */
public record SparkListenerExecutorUnblacklisted(long time, String executorId)
    implements SparkListenerEvent {}
