package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import java.util.Properties;

/** An attempt of a stage is ready to run. */
public record SparkListenerStageSubmitted(StageInfo stageInfo, Properties properties)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
