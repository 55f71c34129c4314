package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** A task has taken a slot. */
public record SparkListenerTaskStart(int stageId, int stageAttemptId, TaskInfo taskInfo)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
