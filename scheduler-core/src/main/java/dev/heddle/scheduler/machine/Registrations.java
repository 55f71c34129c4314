package dev.heddle.scheduler.machine;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.Timers;
import dev.heddle.scheduler.dag.DagScheduler;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerListener;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Replaces executors that do not register in time, and fails the jobs when none ever does. */
final class Registrations {
  private static final int FEWEST_TRIES = 3;

  private final long timeout;
  private final Timers timers;
  private final Cluster cluster;
  private final DagScheduler dag;
  private final SchedulerBackend backend;
  private final SchedulerListener listener;
  private final Set<Integer> awaited = new HashSet<>();
  private int overdueInARow;

  Registrations(
      long timeout,
      Timers timers,
      Cluster cluster,
      DagScheduler dag,
      SchedulerBackend backend,
      SchedulerListener listener) {
    this.timeout = timeout;
    this.timers = timers;
    this.cluster = cluster;
    this.dag = dag;
    this.backend = backend;
    this.listener = listener;
  }

  void launched(int executorId) {
    if (cluster.find(executorId) == null) {
      awaited.add(executorId);
      timers.after(timeout, () -> giveUpOn(executorId));
    }
  }

  void registered(int executorId) {
    awaited.remove(executorId);
    overdueInARow = 0;
  }

  void exited(int executorId, String reason, boolean causedByApplication) {
    if (awaited.remove(executorId) && !causedByApplication) {
      listener.executorNeverRegistered(executorId, reason);
    }
  }

  private void giveUpOn(int executorId) {
    if (!awaited.remove(executorId)) {
      return;
    }
    String limit =
        "within "
            + TimeUnit.NANOSECONDS.toMillis(timeout)
            + " ms (spark.heddle.executor.registrationTimeout).";
    listener.executorNeverRegistered(executorId, "It has not reached the driver " + limit);
    backend.releaseExecutor(executorId);
    overdueInARow++;
    if (overdueInARow >= Math.max(FEWEST_TRIES, 2 * cluster.target())
        && cluster.workingExecutors() == 0) {
      dag.failAllJobs(
          new Failure(
              "None of the last %d executors reached the driver %s See their logs, and check that the nodes can connect to spark.driver.host."
                  .formatted(overdueInARow, limit)));
    }
  }
}
