package org.apache.spark.scheduler.cluster;

/** Where an executor runs, and its size. */
public record ExecutorInfo(
    String executorHost,
    int totalCores,
    scala.collection.immutable.Map<String, String> logUrlMap) {}
