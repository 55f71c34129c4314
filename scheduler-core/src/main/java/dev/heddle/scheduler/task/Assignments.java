package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.cluster.Timers;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerListener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which task is on which executor, and the commands that change it. */
final class Assignments {
  private final SchedulerBackend backend;
  private final SchedulerListener listener;
  private final Timers timers;
  private final Map<Long, Task> tasks = new HashMap<>();
  private final Map<Integer, Slots> executors = new LinkedHashMap<>();
  private final List<Slots> withUnsent = new ArrayList<>();
  private long nextTaskId;

  final Set<Slots> withFreeSlot = new LinkedHashSet<>();
  final Set<Slots> withQueue = new LinkedHashSet<>();

  Assignments(SchedulerBackend backend, SchedulerListener listener, Timers timers) {
    this.backend = backend;
    this.listener = listener;
    this.timers = timers;
  }

  Collection<Slots> all() {
    return executors.values();
  }

  Slots of(RegisteredExecutor executor) {
    return Objects.requireNonNull(executors.get(executor.id()));
  }

  @Nullable Task find(long taskId) {
    return tasks.get(taskId);
  }

  void addExecutor(RegisteredExecutor executor) {
    Slots slots = new Slots(executor, timers.now());
    executors.put(executor.id(), slots);
    withFreeSlot.add(slots);
  }

  /** Returns the tasks that were running or queued on the executor. */
  List<Task> removeExecutor(RegisteredExecutor executor) {
    Slots slots = of(executor);
    executors.remove(executor.id());
    withFreeSlot.remove(slots);
    withQueue.remove(slots);
    List<Task> lost = new ArrayList<>(slots.running);
    lost.addAll(slots.queued);
    for (Task task : lost) {
      tasks.remove(task.id());
    }
    return lost;
  }

  /** Gives a task a free slot, or else the end of the executor's queue. */
  void assign(TaskSetManager set, Task.Choice choice, Slots slots) {
    Task task = set.createTask(nextTaskId++, choice, slots);
    tasks.put(task.id(), task);
    if (slots.unsent.isEmpty()) {
      withUnsent.add(slots);
    }
    slots.unsent.add(task);
    if (slots.free() > 0) {
      start(task);
      if (slots.free() == 0) {
        withFreeSlot.remove(slots);
      }
    } else {
      if (slots.queued.isEmpty()) {
        withQueue.add(slots);
      }
      slots.queued.add(task);
    }
  }

  private void start(Task task) {
    task.startTime = timers.now();
    task.slots.running.add(task);
    task.set.taskStarted(task);
    listener.taskStarted(task);
  }

  /** Sends the assigned tasks, in one batch for each executor. */
  void launchTasks() {
    for (Slots slots : withUnsent) {
      backend.launchTasks(slots.executor.id(), slots.unsent);
      slots.unsent = new ArrayList<>();
    }
    withUnsent.clear();
  }

  /** Passes the slot of a reported task to the next in the queue. */
  void release(Task task) {
    tasks.remove(task.id());
    Slots slots = task.slots;
    if (!task.hasStarted()) {
      slots.queued.removeLastOccurrence(task);
    } else {
      slots.running.remove(task);
      if (!slots.queued.isEmpty()) {
        start(slots.queued.remove());
      } else {
        slots.freeSince = timers.now();
        withFreeSlot.add(slots);
      }
    }
    if (slots.queued.isEmpty()) {
      withQueue.remove(slots);
    }
  }

  void kill(Task task) {
    if (!task.killed && task.slots.executor.isAlive()) {
      backend.killTask(task);
      task.killTime = timers.now();
    }
    task.killed = true;
  }

  void takeBack(Task task) {
    task.beingTakenBack = true;
    backend.takeBack(task);
  }
}
