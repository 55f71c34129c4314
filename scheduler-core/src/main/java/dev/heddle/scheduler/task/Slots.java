package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.RegisteredExecutor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The tasks on one executor. The executor starts queued tasks and reports them in order, so this
 * class knows what is running without being told of each start.
 */
final class Slots {
  final RegisteredExecutor executor;
  final List<Task> running = new ArrayList<>();
  final ArrayDeque<Task> queued = new ArrayDeque<>();

  /** Assigned in the current round of offers, and not yet sent. */
  List<Task> unsent = new ArrayList<>();

  /** When a slot last fell free. */
  long freeSince;

  Slots(RegisteredExecutor executor, long now) {
    this.executor = executor;
    this.freeSince = now;
  }

  int free() {
    return executor.slots() - running.size();
  }
}
