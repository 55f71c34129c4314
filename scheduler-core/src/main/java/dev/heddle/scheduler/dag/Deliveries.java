package dev.heddle.scheduler.dag;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands the program what each task of a stage produced, once. What a rollback could still void is
 * held back until the stage completes or its last job ends, or until there is too much to hold.
 */
final class Deliveries {
  private final BitSet delivered = new BitSet();
  private final Map<Integer, Runnable> held = new TreeMap<>();
  private boolean holding;

  Deliveries(boolean holding) {
    this.holding = holding;
  }

  void add(int index, @Nullable Runnable delivery) {
    if (delivery == null || delivered.get(index)) {
      return;
    }
    if (holding) {
      held.put(index, delivery);
    } else {
      delivered.set(index);
      delivery.run();
    }
  }

  /** Delivers what is held, and from now on holds nothing. */
  void release() {
    holding = false;
    for (Map.Entry<Integer, Runnable> entry : held.entrySet()) {
      add(entry.getKey(), entry.getValue());
    }
    held.clear();
  }

  /** Forgets what was delivered, so that each task's next output is delivered again. */
  void restart() {
    delivered.clear();
  }

  /** Drops what is held. Returns false if the program has already received some output. */
  boolean discard() {
    held.clear();
    return delivered.isEmpty();
  }
}
