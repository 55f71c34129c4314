package dev.heddle.scheduler.machine;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.cluster.Timers;
import dev.heddle.scheduler.dag.DagScheduler;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.task.TaskScheduler;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The DAG scheduler, the task scheduler and the executors' lives, as one state machine.
 *
 * <p>Not thread-safe, and deterministic. Its one thread calls {@link #setTime}, passes in any
 * number of events, and calls {@link #step}.
 */
public final class Scheduler {
  private static final long CHECK_INTERVAL = TimeUnit.SECONDS.toNanos(1);

  /** How long the cluster manager gets to say why an executor disconnected. */
  private static final long VERDICT_TIMEOUT = TimeUnit.SECONDS.toNanos(15);

  private final SchedulerConfig config;
  private final SchedulerBackend backend;
  private final SchedulerListener listener;
  private final Timers timers = new Timers();
  private final Cluster cluster;
  private final TaskScheduler tasks;
  private final DagScheduler dag;
  private final Registrations registrations;
  private int publishedTarget;

  public Scheduler(SchedulerConfig config, SchedulerBackend backend, SchedulerListener listener) {
    this.config = config;
    this.backend = backend;
    this.listener = listener;
    this.cluster = new Cluster(config.executors());
    this.publishedTarget = config.executors();
    this.tasks = new TaskScheduler(config, cluster, timers, backend, listener);
    this.dag = new DagScheduler(config, cluster, tasks, backend, listener);
    this.registrations =
        new Registrations(config.registrationTimeout(), timers, cluster, dag, backend, listener);
    timers.every(CHECK_INTERVAL, this::checkHealth);
    SchedulerConfig.DynamicAllocation dynamic = config.dynamicAllocation();
    if (dynamic != null) {
      DynamicAllocator allocator =
          new DynamicAllocator(dynamic, config.slotsPerExecutor(), this, cluster);
      timers.every(DynamicAllocator.INTERVAL, () -> allocator.adjust(timers.now()));
    }
  }

  public DagScheduler dag() {
    return dag;
  }

  public TaskScheduler tasks() {
    return tasks;
  }

  /** The time starts at zero and never goes back. */
  public void setTime(long now) {
    timers.setTime(now);
  }

  /** Acts on the events since the last step, and returns the time by which to step again. */
  public long step() {
    timers.runDue();
    dag.takeFaultyExecutors().forEach(this::killExecutor);
    dag.resubmitFailedStages();
    tasks.makeOffers();
    publishTarget();
    return timers.nextDeadline();
  }

  /** An executor's process is starting. If it has not registered in time, it is replaced. */
  public void executorLaunched(int executorId) {
    registrations.launched(executorId);
  }

  public void executorAdded(int executorId, String host) {
    registrations.registered(executorId);
    tasks.executorAdded(cluster.add(executorId, host, config.slotsPerExecutor(), timers.now()));
  }

  public void heardFrom(int executorId) {
    cluster.heardFrom(executorId, timers.now());
  }

  /**
   * The connection to an executor broke. Its container is not released yet, so that the cluster
   * manager can say why it ended, and so whether its tasks are to blame.
   */
  public void executorDisconnected(int executorId, String reason) {
    if (remove(executorId, reason)) {
      timers.after(
          VERDICT_TIMEOUT,
          () -> {
            if (tasks.judgeLoss(executorId, reason, false)) {
              backend.releaseExecutor(executorId);
            }
          });
    }
  }

  /** The cluster manager reports the end of an executor's process. */
  public void executorExited(int executorId, String reason, boolean causedByApplication) {
    registrations.exited(executorId, reason, causedByApplication);
    cluster.setDraining(executorId, false);
    remove(executorId, reason);
    tasks.judgeLoss(executorId, reason, causedByApplication);
  }

  public void locateHosts(Map<String, String> rackOfHost) {
    cluster.locateHosts(rackOfHost);
  }

  /** The node of an executor, which need not have registered, is draining or usable again. */
  public void executorDraining(int executorId, boolean draining) {
    cluster.setDraining(executorId, draining);
    tasks.reviveOffers();
  }

  /** The target of an {@link OutputMove} has copied all of it, or has failed to. */
  public void outputMoved(int source, int target, boolean copied) {
    dag.evacuation().ended(source, target, copied);
    RegisteredExecutor executor = cluster.find(source);
    if (executor != null) {
      evacuateIfDraining(executor);
    }
  }

  /** How many executors should accept tasks. */
  public int executorTarget() {
    return cluster.target();
  }

  public int executorCount() {
    return cluster.executors().size();
  }

  /** Sets the target without stopping any executor. Dynamic allocation goes on from there. */
  public void setExecutorTarget(int executors) {
    cluster.setTarget(executors);
  }

  /** Ends an executor, which is not replaced. Returns false if there is no such executor. */
  public boolean dismissExecutor(int executorId, String reason) {
    RegisteredExecutor executor = cluster.find(executorId);
    if (executor == null) {
      return false;
    }
    cluster.setTarget(Math.max(0, cluster.target() - (executor.acceptsTasks() ? 1 : 0)));
    killExecutor(executorId, reason);
    return true;
  }

  /** Removes the executor first, so that nothing launches on it while it is being killed. */
  void killExecutor(int executorId, String reason) {
    executorExited(executorId, reason, false);
    publishTarget();
    backend.releaseExecutor(executorId);
  }

  private boolean remove(int executorId, String reason) {
    RegisteredExecutor executor = cluster.find(executorId);
    if (executor == null) {
      return false;
    }
    cluster.remove(executor);
    dag.handleExecutorLost(executorId, reason);
    tasks.executorLost(executor, reason);
    listener.executorRemoved(executorId, reason);
    return true;
  }

  private void checkHealth() {
    for (RegisteredExecutor executor : List.copyOf(cluster.executors())) {
      long silence = timers.now() - executor.lastHeard();
      if (silence > config.executorTimeout()) {
        long millis = TimeUnit.NANOSECONDS.toMillis(silence);
        String reason = "Executor heartbeat timed out after " + millis + " ms";
        tasks.executorFellSilent(executor, reason);
        killExecutor(executor.id(), reason);
      } else if (tasks.hasUnkillableTask(executor)) {
        killExecutor(executor.id(), "A task that was killed did not stop");
      } else {
        evacuateIfDraining(executor);
      }
    }
    tasks.abortStuckStages();
  }

  /** Moves a draining executor's shuffle output away, and releases it once nothing needs it. */
  private void evacuateIfDraining(RegisteredExecutor executor) {
    if (executor.acceptsTasks()) {
      return;
    }
    boolean idle = tasks.idleTime(executor) >= 0;
    if (idle && !dag.shuffleHolders().contains(executor.id())) {
      killExecutor(executor.id(), "Its node is being decommissioned");
    } else {
      dag.evacuation().proceed(executor.id(), idle);
    }
  }

  private void publishTarget() {
    if (cluster.containersWanted() != publishedTarget) {
      publishedTarget = cluster.containersWanted();
      backend.setExecutorTarget(publishedTarget);
    }
  }
}
