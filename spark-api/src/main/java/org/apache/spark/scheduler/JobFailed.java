package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;

/** The result of a job that failed or was cancelled. */
public record JobFailed(Exception exception) implements JobResult, CaseClass {

  @Override
  public String toString() {
    return asText();
  }
}
