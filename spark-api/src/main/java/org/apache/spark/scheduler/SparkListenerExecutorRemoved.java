package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** An executor was lost or released. */
public record SparkListenerExecutorRemoved(long time, String executorId, String reason)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
