package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import org.apache.spark.TaskEndReason;
import org.apache.spark.executor.TaskMetrics;

/** A task has given up its slot. */
public record SparkListenerTaskEnd(
    int stageId,
    int stageAttemptId,
    String taskType,
    TaskEndReason reason,
    TaskInfo taskInfo,
    TaskMetrics taskMetrics)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
