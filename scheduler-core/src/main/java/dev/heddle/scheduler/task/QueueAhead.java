package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.Timers;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Queues short tasks on busy executors, so that no slot waits for a round trip, and takes them back
 * when a slot elsewhere idles or another job has the better claim.
 */
final class QueueAhead {
  /** How much work to keep ahead of each slot. */
  private static final long HORIZON = TimeUnit.MILLISECONDS.toNanos(50);

  /** Tasks longer than this are not queued, since a round trip is negligible beside them. */
  private static final long LONG_TASK = TimeUnit.MILLISECONDS.toNanos(500);

  private static final int MAX_DEPTH = 1024;

  /** How long a slot idles before work is moved to it. Most queues run out sooner. */
  private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(5);

  private final Assignments assignments;
  private final SchedulingOrder order;
  private final Cluster cluster;
  private final Timers timers;
  private boolean rebalanceScheduled;

  QueueAhead(Assignments assignments, SchedulingOrder order, Cluster cluster, Timers timers) {
    this.assignments = assignments;
    this.order = order;
    this.cluster = cluster;
    this.timers = timers;
  }

  /** Tops up the queues of those offered executors that have no free slot. */
  void fill(List<Slots> offers) {
    for (TaskSetManager set : order.all()) {
      if (set.pendingCount() > 0) {
        if (set.isBarrier() || !order.mayQueue(set)) {
          return;
        }
        fill(offers, set);
      }
    }
  }

  private void fill(List<Slots> offers, TaskSetManager set) {
    int evenShare = (set.pendingCount() - 1) / Math.max(1, cluster.totalSlots()) + 1;
    int depth = Math.min(depth(set.durations), evenShare);
    ArrayDeque<Slots> turns = new ArrayDeque<>(offers);
    while (!turns.isEmpty() && set.pendingCount() > 0) {
      Slots slots = turns.remove();
      if (slots.free() == 0 && slots.queued.size() < depth * slots.executor.slots()) {
        Task.Choice choice = set.resourceOffer(slots.executor, false, timers.now());
        if (choice != null) {
          assignments.assign(set, choice, slots);
          turns.add(slots);
        }
      }
    }
  }

  /** Tasks to queue for each slot. */
  private static int depth(Durations durations) {
    if (durations.count() == 0) {
      return 1;
    }
    long duration = Math.max(1, durations.recent());
    return duration > LONG_TASK ? 0 : (int) Math.min(MAX_DEPTH, HORIZON / duration + 1);
  }

  /** Takes back every queued task that could not be queued now. */
  void yieldToBetterClaims() {
    for (Slots slots : assignments.withQueue) {
      for (Task task : slots.queued) {
        if (isMovable(task) && !(slots.executor.acceptsTasks() && order.mayQueue(task.set))) {
          assignments.takeBack(task);
        }
      }
    }
  }

  /** Arranges to move queued tasks to any slot that stays free. */
  void watchIdleSlots() {
    if (!rebalanceScheduled
        && !assignments.withFreeSlot.isEmpty()
        && !assignments.withQueue.isEmpty()) {
      rebalanceScheduled = true;
      timers.after(PATIENCE, this::rebalance);
    }
  }

  private void rebalance() {
    rebalanceScheduled = false;
    ArrayDeque<Slots> busy = new ArrayDeque<>(assignments.withQueue);
    for (Slots idle : assignments.withFreeSlot) {
      int wanted = timers.now() - idle.freeSince >= PATIENCE ? idle.free() : 0;
      for (int untried = busy.size(); untried > 0 && wanted > 0; untried--) {
        Slots victim = busy.remove();
        int taken = takeBackHalf(victim, idle);
        wanted -= taken;
        if (taken == 0) {
          busy.add(victim);
        }
      }
    }
  }

  private int takeBackHalf(Slots victim, Slots idle) {
    int limit = Math.max(idle.free(), victim.queued.size() / 2);
    int taken = 0;
    for (Iterator<Task> last = victim.queued.descendingIterator();
        last.hasNext() && taken < limit; ) {
      Task task = last.next();
      if (isMovable(task) && task.set.wouldOffer(task, idle.executor, timers.now())) {
        assignments.takeBack(task);
        taken++;
      }
    }
    return taken;
  }

  private static boolean isMovable(Task task) {
    return !task.killed && !task.beingTakenBack;
  }
}
