package org.apache.spark.scheduler;

import scala.Option;

/** Reaches only the listeners of {@code spark.extraListeners}. */
public record SparkListenerApplicationStart(
    String appName, Option<String> appId, long time, String sparkUser, Option<String> appAttemptId)
    implements SparkListenerEvent {}
