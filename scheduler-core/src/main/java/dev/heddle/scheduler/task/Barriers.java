package dev.heddle.scheduler.task;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Launches all tasks of a barrier stage together, or none. */
final class Barriers {
  private Barriers() {}

  /**
   * The barrier stage for which free slots are kept: the first that waits and that the present
   * executors could hold. If none were kept, shorter jobs would starve it.
   */
  static @Nullable TaskSetManager next(List<TaskSetManager> byClaim, Assignments assignments) {
    for (TaskSetManager set : byClaim) {
      if (set.isBarrier() && set.pendingCount() > 0) {
        if (usableSlots(set, assignments) >= set.pendingCount()) {
          return set;
        }
      }
    }
    return null;
  }

  static int usableSlots(TaskSetManager set, Assignments assignments) {
    return assignments.all().stream()
        .filter(slots -> set.exclusions.allows(slots.executor))
        .mapToInt(slots -> slots.executor.slots())
        .sum();
  }

  /** Returns whether there were enough free slots. */
  static boolean launch(TaskSetManager set, Assignments assignments, long now) {
    ArrayDeque<Slots> turns = new ArrayDeque<>(assignments.withFreeSlot);
    turns.removeIf(slots -> !set.exclusions.allows(slots.executor));
    if (turns.stream().mapToInt(Slots::free).sum() < set.pendingCount()) {
      return false;
    }
    while (set.pendingCount() > 0) {
      Slots slots = turns.remove();
      Task.Choice choice = Objects.requireNonNull(set.resourceOffer(slots.executor, true, now));
      assignments.assign(set, choice, slots);
      if (slots.free() > 0) {
        turns.add(slots);
      }
    }
    return true;
  }
}
