package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sees the needed tasks of one stage through to one success each.
 *
 * <p>It launches while it has a stage attempt. When the stage loses input it is paused, and later
 * resumed with a new attempt; tasks that were running go on and are not launched twice. Once closed
 * it stays closed, and its tasks are killed.
 */
public final class TaskSetManager {
  private final TaskScheduler scheduler;
  private final TaskSetOwner owner;
  private final boolean barrier;
  private final BitSet needed = new BitSet();

  /** By index, an attempt that is on an executor and not killed. */
  private final @Nullable Task[] current;

  private final int[] attemptsStarted;
  private final Map<Integer, Integer> failures = new HashMap<>();
  private final Map<Integer, Task> committers = new HashMap<>();
  private final Set<Task> onExecutors = new LinkedHashSet<>();

  /** Pending tasks that have failed before. They go first, wherever they are not excluded. */
  private final Set<Integer> retries = new LinkedHashSet<>();

  final Durations durations;
  final Exclusions.OfStage exclusions;
  final List<Task> stragglers = new ArrayList<>();
  private PendingTasks pending;
  private StageAttempt attempt;
  private boolean launching;
  private boolean closed;
  private int running;

  TaskSetManager(TaskScheduler scheduler, TaskSetOwner owner, StageAttempt attempt) {
    int taskCount = attempt.stage().spec().taskCount();
    this.scheduler = scheduler;
    this.owner = owner;
    this.attempt = attempt;
    this.barrier = attempt.stage().spec().barrier();
    this.current = new Task[taskCount];
    this.attemptsStarted = new int[taskCount];
    this.durations = new Durations(scheduler.config.speculation() != null);
    this.exclusions = scheduler.exclusions.forStage();
    this.pending = scheduler.newPendingTasks(0);
  }

  /** Launches, as part of the given attempt, those missing tasks that are not running. */
  public void resume(StageAttempt next, BitSet missing) {
    attempt = next;
    launching = true;
    needed.or(missing);
    pending = scheduler.newPendingTasks(current.length);
    for (int index = needed.nextSetBit(0); index >= 0; index = needed.nextSetBit(index + 1)) {
      enqueue(index);
    }
    scheduler.activate(this);
  }

  public void pause() {
    if (launching) {
      launching = false;
      retries.clear();
      stragglers.clear();
      scheduler.deactivate(this);
    }
  }

  /** The output of a task that had succeeded is lost. */
  public void reopen(int index) {
    needed.set(index);
    enqueue(index);
  }

  public void close() {
    pause();
    closed = true;
    if (needed.isEmpty()) {
      exclusions.stageSucceeded();
    }
    onExecutors.forEach(scheduler.assignments::kill);
    if (onExecutors.isEmpty()) {
      owner.drained(this);
    }
  }

  private void enqueue(int index) {
    if (!launching || current[index] != null) {
      return;
    }
    if (!failures.isEmpty() && failures.containsKey(index)) {
      retries.add(index);
    } else {
      pending.add(index, barrier ? Placement.ANYWHERE : owner.placement(index));
    }
    scheduler.reviveOffers();
  }

  StageAttempt attempt() {
    return attempt;
  }

  boolean isBarrier() {
    return barrier;
  }

  PendingTasks pending() {
    return pending;
  }

  int pendingCount() {
    return pending.size() + retries.size();
  }

  /** How many slots its tasks hold. */
  int runningCount() {
    return running;
  }

  int neededCount() {
    return needed.cardinality();
  }

  Collection<Task> tasksOnExecutors() {
    return onExecutors;
  }

  Collection<Integer> retries() {
    return retries;
  }

  void abort(Failure failure) {
    owner.abort(failure);
  }

  /** Takes the best task for a free slot, or for the queue of a busy executor. */
  Task.@Nullable Choice resourceOffer(RegisteredExecutor executor, boolean idle, long now) {
    if (!exclusions.allows(executor)) {
      return null;
    }
    if (idle && !retries.isEmpty()) {
      for (Iterator<Integer> indexes = retries.iterator(); indexes.hasNext(); ) {
        int index = indexes.next();
        if (exclusions.allows(executor, index)) {
          indexes.remove();
          return new Task.Choice(index, Locality.ANY, false);
        }
      }
    }
    Task.Choice choice = pending.poll(executor, idle, now);
    if (choice == null && idle && !stragglers.isEmpty()) {
      return Speculator.pollCopy(this, executor, scheduler.cluster);
    }
    return choice;
  }

  /** Whether a free slot would be given this queued task if it were taken back. */
  boolean wouldOffer(Task task, RegisteredExecutor executor, long now) {
    return launching
        && exclusions.allows(executor)
        && pending.hasWaitedFor(task.index(), executor, true, now);
  }

  Task createTask(long id, Task.Choice choice, Slots slots) {
    int index = choice.index();
    Task task = new Task(id, this, attempt, choice, attemptsStarted[index], slots);
    Task original = current[index];
    if (original != null) {
      original.twin = task;
      task.twin = original;
    }
    current[index] = task;
    onExecutors.add(task);
    return task;
  }

  void taskStarted(Task task) {
    running++;
    attemptsStarted[task.index()]++;
  }

  /** Grants one attempt at a task the right to commit, until that attempt fails. */
  boolean canCommit(Task task) {
    return !task.killed && committers.computeIfAbsent(task.index(), index -> task) == task;
  }

  void taskEnded(Task task, TaskExit outcome) {
    if (!remove(task)) {
      return;
    }
    if (outcome instanceof TaskExit.Succeeded success) {
      handleSuccess(task, success);
    } else if (outcome instanceof TaskExit.Failed failed) {
      handleFailure(task, failed);
    } else if (outcome instanceof TaskExit.FetchFailed fetch) {
      enqueue(task.index());
      if (isOfCurrentAttempt(task)) {
        owner.fetchFailed(fetch);
      }
      breakBarrier(task, fetch.message());
    } else if (outcome instanceof TaskExit.CacheMissed) {
      enqueue(task.index());
      if (isOfCurrentAttempt(task)) {
        owner.cacheMissed();
      }
      breakBarrier(task, "its cached input was gone");
    } else if (outcome instanceof TaskExit.DiskFailed disk) {
      enqueue(task.index());
      owner.diskFailed(task.executorId(), disk.failure());
      breakBarrier(task, disk.failure().message());
    } else {
      enqueue(task.index());
      breakBarrier(task, "it was withdrawn");
    }
  }

  private boolean isOfCurrentAttempt(Task task) {
    return launching && task.stageAttempt() == attempt;
  }

  /** The task is pending again at once. Whether it counts as failed is learnt later. */
  void taskLost(Task task, String reason) {
    if (remove(task)) {
      enqueue(task.index());
      breakBarrier(task, reason);
    }
  }

  void taskFellSilent(Task task, String reason) {
    owner.taskFellSilent(task, reason);
  }

  /** Counts the death of an executor as a failure of a task that was running on it. */
  void blame(Task task, String reason) {
    if (!closed && !task.killed && needed.get(task.index())) {
      countFailure(task, new Failure("Lost " + task.describe() + ": " + reason));
    }
  }

  /** Returns whether the task's outcome matters. */
  private boolean remove(Task task) {
    onExecutors.remove(task);
    if (task.hasStarted()) {
      running--;
    }
    if (task.killed) {
      if (closed && onExecutors.isEmpty()) {
        owner.drained(this);
      }
      return false;
    }
    current[task.index()] = task.twin;
    if (task.twin != null) {
      task.twin.twin = null;
    }
    if (!committers.isEmpty()) {
      committers.remove(task.index(), task);
    }
    if (!stragglers.isEmpty()) {
      stragglers.remove(task);
    }
    return true;
  }

  private void handleSuccess(Task task, TaskExit.Succeeded success) {
    if (task.twin != null) {
      scheduler.assignments.kill(task.twin);
      current[task.index()] = null;
    }
    needed.clear(task.index());
    durations.add(success.duration());
    owner.taskSucceeded(task, success);
  }

  private void handleFailure(Task task, TaskExit.Failed failed) {
    Failure failure = failed.failure().withPrefix("Lost " + task.describe() + ": ");
    if (!failed.retryable()) {
      owner.abort(failure.withPrefix(name(task) + " failed and is not retried: "));
    } else if (barrier) {
      owner.barrierBroken(failure, true);
    } else {
      exclusions.taskFailed(task.slots.executor, task.index());
      countFailure(task, failure);
      enqueue(task.index());
    }
  }

  private void countFailure(Task task, Failure failure) {
    int count = Objects.requireNonNull(failures.merge(task.index(), 1, Integer::sum));
    if (count >= scheduler.config.maxTaskFailures()) {
      owner.abort(
          failure.withPrefix(name(task) + " failed " + count + " times, most recent failure: "));
    }
  }

  private void breakBarrier(Task task, String reason) {
    if (barrier && !closed) {
      owner.barrierBroken(new Failure("Lost " + task.describe() + ": " + reason), false);
    }
  }

  private static String name(Task task) {
    StageAttempt stage = task.stageAttempt();
    return "Task " + task.index() + " in stage " + stage.stage().id() + "." + stage.number();
  }
}
