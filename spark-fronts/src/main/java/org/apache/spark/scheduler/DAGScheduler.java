package org.apache.spark.scheduler;

import org.apache.spark.SparkContext;

/** What SQL asks of the scheduler. */
public class DAGScheduler {
  private final SparkContext context;

  public DAGScheduler(SparkContext context) {
    this.context = context;
  }

  public DAGSchedulerEventProcessLoop eventProcessLoop() {
    return DAGSchedulerEventProcessLoop.INSTANCE;
  }

  /** Cancels the jobs that a query has left running. */
  public void cleanupQueryJobs(long queryId) {
    context.application().driver().cancel().query(queryId);
  }
}
