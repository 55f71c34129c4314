package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import scala.Option;

/** Reaches only the listeners of {@code spark.extraListeners}. */
public record SparkListenerApplicationStart(
    String appName,
    Option<String> appId,
    long time,
    String sparkUser,
    Option<String> appAttemptId,
    Option<scala.collection.Map<String, String>> driverLogs,
    Option<scala.collection.Map<String, String>> driverAttributes)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
