package org.apache.spark;

import dev.heddle.types.bridge.CaseClass;

/** Another attempt commits the task's output. As on Spark, {@code jobID} holds the stage's id. */
public record TaskCommitDenied(int jobID, int partitionID, int attemptNumber)
    implements TaskFailedReason, CaseClass {
  @Override
  public boolean countTowardsTaskFailures() {
    return false;
  }

  @Override
  public String toErrorString() {
    return "TaskCommitDenied (Driver denied task commit) for job: "
        + jobID
        + ", partition: "
        + partitionID
        + ", attemptNumber: "
        + attemptNumber;
  }

  @Override
  public String toString() {
    return asText();
  }
}
