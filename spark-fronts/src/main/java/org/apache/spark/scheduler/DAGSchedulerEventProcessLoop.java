package org.apache.spark.scheduler;

/** SQL asks whether it is running on the scheduler's thread, which on Heddle it never is. */
public final class DAGSchedulerEventProcessLoop {
  static final DAGSchedulerEventProcessLoop INSTANCE = new DAGSchedulerEventProcessLoop();

  private final Thread neverStarted = new Thread(null, null, "heddle-no-thread", 0, false);

  private DAGSchedulerEventProcessLoop() {}

  public Thread eventThread() {
    return neverStarted;
  }
}
