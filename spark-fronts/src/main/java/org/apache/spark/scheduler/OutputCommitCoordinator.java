package org.apache.spark.scheduler;

import dev.heddle.dataflow.context.RunningTask;

/** Lets one attempt of each partition commit what it has written. */
public class OutputCommitCoordinator {
  /**
   * Answers for the task on this thread. Another attempt may write other files than this one, so
   * its commit would not replace this one's.
   */
  public boolean canCommit(int stage, int stageAttempt, int partition, int attempt) {
    return RunningTask.current().mayCommit(false);
  }
}
