package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** A job has succeeded or failed. */
public record SparkListenerJobEnd(int jobId, long time, JobResult jobResult)
    implements SparkListenerEvent, CaseClass {
  @Override
  public String toString() {
    return asText();
  }
}
