package org.apache.spark.scheduler;

import scala.Enumeration;

/** A pool, or under FIFO scheduling a running stage, as it was when the context was asked. */
public interface Schedulable {
  String name();

  Enumeration.Value schedulingMode();

  int weight();

  int minShare();

  int runningTasks();

  /** The id of a stage's job, or 0. */
  int priority();

  /** -1 for a pool. */
  int stageId();
}
