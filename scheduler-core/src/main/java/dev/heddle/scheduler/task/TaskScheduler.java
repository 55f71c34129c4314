package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.cluster.Timers;
import dev.heddle.scheduler.model.Claimant;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers resource offers with tasks. Events only note what has changed; {@link #makeOffers} then
 * places tasks once for a whole batch of them.
 */
public final class TaskScheduler {
  final SchedulerConfig config;
  final Cluster cluster;
  final Assignments assignments;
  final Exclusions exclusions;
  private final SchedulerListener listener;
  private final Timers timers;
  private final LocalityPolicy locality;
  private final SchedulingOrder order;
  private final QueueAhead queueAhead;
  private final StuckStages stuckStages;
  private final HostDemand demand;

  /** Executors that have reported since the last offers. Unless revived, only they are offered. */
  private final Set<Slots> changed = new LinkedHashSet<>();

  /** What was running on each lost executor whose cause of death is not yet known. */
  private final Map<Integer, List<Task>> awaitingVerdict = new HashMap<>();

  private boolean revived;
  private long nextRevival = Long.MAX_VALUE;
  private int firstOffer;

  public TaskScheduler(
      SchedulerConfig config,
      Cluster cluster,
      Timers timers,
      SchedulerBackend backend,
      SchedulerListener listener) {
    this.config = config;
    this.cluster = cluster;
    this.timers = timers;
    this.listener = listener;
    this.assignments = new Assignments(backend, listener, timers);
    this.exclusions = new Exclusions(config.exclusion(), timers, backend, this::reviveOffers);
    this.locality = new LocalityPolicy(cluster, config.localityWaits());
    this.order = new SchedulingOrder(config.fairPools());
    this.queueAhead = new QueueAhead(assignments, order, cluster, timers);
    this.stuckStages = new StuckStages(cluster, assignments, config.barrierPatience());
    this.demand = new HostDemand(cluster, backend);
    SchedulerConfig.Speculation speculation = config.speculation();
    if (speculation != null) {
      timers.every(speculation.interval(), () -> speculate(speculation));
    }
  }

  /** The manager launches nothing until it is resumed. */
  public TaskSetManager createTaskSet(TaskSetOwner owner, StageAttempt attempt) {
    return new TaskSetManager(this, owner, attempt);
  }

  PendingTasks newPendingTasks(int taskCount) {
    return new PendingTasks(taskCount, locality, this::reviveOffersAt);
  }

  void activate(TaskSetManager set) {
    order.add(set);
    demand.changed();
    reviveOffers();
  }

  void deactivate(TaskSetManager set) {
    order.remove(set);
    demand.changed();
    reviveOffers();
  }

  /** Has every executor offered in the next round. */
  public void reviveOffers() {
    revived = true;
  }

  private void reviveOffersAt(long time) {
    if (time < nextRevival) {
      nextRevival = time;
      timers.after(
          time - timers.now(),
          () -> {
            if (nextRevival == time) {
              nextRevival = Long.MAX_VALUE;
              reviveOffers();
            }
          });
    }
  }

  public void makeOffers() {
    if (revived) {
      queueAhead.yieldToBetterClaims();
    }
    if (!order.all().isEmpty()) {
      TaskSetManager barrier = Barriers.next(order.byClaim(), assignments);
      List<Slots> offers = new ArrayList<>(changed);
      if (revived || barrier != null) {
        offers = new ArrayList<>(assignments.all());
        // Otherwise the output of small stages would pile up on the first executor.
        Collections.rotate(offers, -firstOffer++);
      }
      resourceOffers(offers, barrier);
      while (barrier != null && Barriers.launch(barrier, assignments, timers.now())) {
        barrier = Barriers.next(order.byClaim(), assignments);
        resourceOffers(offers, barrier);
      }
      queueAhead.fill(offers);
      queueAhead.watchIdleSlots();
      assignments.launchTasks();
    }
    demand.publish(order.all());
    revived = false;
    changed.clear();
  }

  /** Fills free slots, one from each executor in turn, with tasks that rank above the barrier. */
  private void resourceOffers(List<Slots> offers, @Nullable TaskSetManager barrier) {
    ArrayDeque<Slots> turns = new ArrayDeque<>(offers);
    while (!turns.isEmpty()) {
      Slots slots = turns.remove();
      if (slots.free() > 0 && resourceOffer(slots, barrier)) {
        turns.add(slots);
      }
    }
  }

  private boolean resourceOffer(Slots slots, @Nullable TaskSetManager barrier) {
    for (TaskSetManager set : order.byClaim()) {
      if (set == barrier) {
        return false;
      }
      Task.Choice choice =
          set.isBarrier() ? null : set.resourceOffer(slots.executor, true, timers.now());
      if (choice != null) {
        assignments.assign(set, choice, slots);
        return true;
      }
    }
    return false;
  }

  /** Null once the task has been reported or lost. */
  public @Nullable TaskView findTask(long taskId) {
    return assignments.find(taskId);
  }

  public void statusUpdate(long taskId, TaskExit outcome) {
    Task task = assignments.find(taskId);
    if (task != null) {
      assignments.release(task);
      changed.add(task.slots);
      task.set.taskEnded(task, outcome);
    }
  }

  /** Like {@link #findTask}, but null also once the task has been killed. */
  public @Nullable TaskView findWantedTask(long taskId) {
    Task task = assignments.find(taskId);
    return task == null || task.killed ? null : task;
  }

  public boolean canCommit(long taskId) {
    Task task = assignments.find(taskId);
    return task != null && task.set.canCommit(task);
  }

  public void executorAdded(RegisteredExecutor executor) {
    assignments.addExecutor(executor);
    changed.add(assignments.of(executor));
    if (cluster.executorsOn(executor.host()) == 1) {
      order.all().forEach(set -> set.pending().hostAdded(executor.host()));
    }
  }

  /** Call it before {@link #executorLost}, while the tasks still belong to their stages. */
  public void executorFellSilent(RegisteredExecutor executor, String reason) {
    for (Task task : List.copyOf(assignments.of(executor).running)) {
      if (!task.killed) {
        task.set.taskFellSilent(task, reason);
      }
    }
  }

  /** Reruns the executor's tasks at once. {@link #judgeLoss} says later whether they failed. */
  public void executorLost(RegisteredExecutor executor, String reason) {
    changed.remove(assignments.of(executor));
    List<Task> started = new ArrayList<>();
    for (Task task : assignments.removeExecutor(executor)) {
      if (task.hasStarted()) {
        started.add(task);
        listener.taskLost(task, reason);
      }
      task.set.taskLost(task, reason);
    }
    awaitingVerdict.put(executor.id(), started);
    demand.changed();
    reviveOffers();
  }

  /** Returns false if the executor was not awaiting a verdict. */
  public boolean judgeLoss(int executorId, String reason, boolean causedByApplication) {
    List<Task> tasks = awaitingVerdict.remove(executorId);
    if (tasks != null && causedByApplication) {
      for (Task task : tasks) {
        task.set.blame(
            task,
            "ExecutorLostFailure (executor %d exited caused by one of the running tasks) Reason: %s"
                .formatted(executorId, reason));
      }
    }
    return tasks != null;
  }

  public void abortStuckStages() {
    SchedulerConfig.DynamicAllocation dynamic = config.dynamicAllocation();
    boolean mayGrow = dynamic != null && cluster.target() < dynamic.maxExecutors();
    stuckStages.check(order.all(), mayGrow, timers.now());
  }

  private void speculate(SchedulerConfig.Speculation policy) {
    for (TaskSetManager set : order.all()) {
      revived |= Speculator.findStragglers(set, policy, config.slotsPerExecutor(), timers.now());
    }
  }

  /** For how long the executor has had no task at all; negative while it has one. */
  public long idleTime(RegisteredExecutor executor) {
    Slots slots = assignments.of(executor);
    return slots.running.isEmpty() ? timers.now() - slots.freeSince : -1;
  }

  /** Whether a task on the executor has ignored being killed for longer than the timeout. */
  public boolean hasUnkillableTask(RegisteredExecutor executor) {
    for (Task task : assignments.of(executor).running) {
      if (task.killed && timers.now() - task.killTime > config.executorTimeout()) {
        return true;
      }
    }
    return false;
  }

  public List<Claimant> claimants() {
    return order.claimants();
  }

  /** Tasks that hold a slot. */
  public int runningTasks() {
    return assignments.all().stream().mapToInt(slots -> slots.running.size()).sum();
  }

  /** Tasks that could start if they had a slot. */
  public int backlog() {
    return order.all().stream().mapToInt(set -> set.pendingCount() + set.stragglers.size()).sum()
        + assignments.withQueue.stream().mapToInt(slots -> slots.queued.size()).sum();
  }
}
