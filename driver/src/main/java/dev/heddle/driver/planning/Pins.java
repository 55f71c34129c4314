package dev.heddle.driver.planning;

import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.scheduler.model.Pin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Gives each {@link PinnedNode} the one {@link Pin} that all its stages share. Thread-safe. */
final class Pins {
  private final Map<Node<?>, Pin> pins = new WeakHashMap<>();

  /** For each checkpointed node, the version that it was written from. */
  private final Map<Node<?>, Long> checkpoints = new WeakHashMap<>();

  List<Pin.Use> usedBy(List<Node<?>> stage) {
    List<Pin.Use> uses = new ArrayList<>(0);
    for (Node<?> node : stage) {
      if (node instanceof PinnedNode) {
        uses.add(use(node));
      }
    }
    return uses;
  }

  private synchronized Pin.Use use(Node<?> pinned) {
    Set<Integer> shuffles = new HashSet<>();
    long checkpointVersion = 0;
    for (Node<?> ancestor : Lineage.parentsFirst(pinned, any -> true)) {
      for (Shuffle shuffle : ancestor.shuffles()) {
        shuffles.add(shuffle.id());
      }
      checkpointVersion = Math.max(checkpointVersion, checkpoints.getOrDefault(ancestor, 0L));
    }
    return new Pin.Use(pinOf(pinned), shuffles, checkpointVersion);
  }

  /** A job that read the node has succeeded in writing its parent's checkpoint. */
  synchronized void checkpointed(PinnedNode<?> written) {
    checkpoints.put(written.parents().get(0), pinOf(written).version());
  }

  private Pin pinOf(Node<?> pinned) {
    Pin pin = pins.get(pinned);
    if (pin == null) {
      pin = new Pin(pinned.callSite().toString());
      pins.put(pinned, pin);
    }
    return pin;
  }
}
