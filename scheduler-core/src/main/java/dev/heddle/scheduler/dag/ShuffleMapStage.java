package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.StageSpec;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes one shuffle. It outlives its job, so that later jobs skip it or repair it. */
final class ShuffleMapStage extends Stage {
  final int shuffleId;
  final MapOutputs outputs;

  /** The stages that have it as a parent. They keep it from being freed. */
  final Set<Stage> children = new LinkedHashSet<>();

  /** The persisted datasets that may hold records from its output. */
  final Set<Integer> derivedCaches = new HashSet<>();

  /** Whether a task may have read the output, which must then stay the same or be rolled back. */
  boolean consumed;

  /** Runs of children, and of itself, that have or may launch tasks. */
  int readers;

  int writers;

  /** It was rolled back, and tasks that read the old output may still be caching from it. */
  boolean fenced;

  /** The program no longer references the shuffle. */
  boolean unreferenced;

  ShuffleMapStage(int id, int shuffleId, StageSpec spec, List<ShuffleMapStage> parents) {
    super(id, spec, parents);
    this.shuffleId = shuffleId;
    this.outputs = new MapOutputs(spec.taskCount());
  }

  /** Whether a running job writes it or may read it. */
  boolean isInUse() {
    return !jobs.isEmpty() || children.stream().anyMatch(child -> !child.jobs.isEmpty());
  }

  @Override
  BitSet missing() {
    return outputs.missing();
  }

  @Override
  boolean discardOutput() {
    outputs.forgetAll();
    deliveries.discard();
    return true;
  }
}
