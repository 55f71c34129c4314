package org.apache.spark.scheduler;

/** A job has succeeded or failed. */
public record SparkListenerJobEnd(int jobId, long time, JobResult jobResult)
    implements SparkListenerEvent {}
