package org.apache.spark.scheduler;

/** Never sent. It is here so that a listener which would take it loads. */
public record SparkListenerNodeBlacklisted(long time, String hostId, int executorFailures)
    implements SparkListenerEvent {}
