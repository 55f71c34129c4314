package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** An attempt of a stage has succeeded or failed. */
public record SparkListenerStageCompleted(StageInfo stageInfo)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
