package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import org.apache.spark.scheduler.cluster.ExecutorInfo;

/** An executor has registered. */
public record SparkListenerExecutorAdded(long time, String executorId, ExecutorInfo executorInfo)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
