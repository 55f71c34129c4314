package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.SchedulableStage;
import dev.heddle.scheduler.model.StageView;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tasks that compute the same thing on different partitions, between shuffles. */
abstract sealed class Stage implements StageView permits ShuffleMapStage, ResultStage {
  private final int id;
  final List<ShuffleMapStage> parents;
  final Deliveries deliveries;
  SchedulableStage spec;

  /** The jobs for which this stage waits or runs. */
  final Set<ActiveJob> jobs = new LinkedHashSet<>();

  int attemptCount;
  StageFaults faults = new StageFaults();
  private StagePhase phase = new StagePhase.Idle();

  Stage(int id, SchedulableStage spec, List<ShuffleMapStage> parents) {
    this.id = id;
    this.spec = spec;
    this.parents = parents;
    this.deliveries = new Deliveries(!parents.isEmpty() || spec.barrier());
  }

  /** The tasks that have no accepted output. */
  abstract BitSet missing();

  /** Forgets all output. Returns false if some has already been delivered or committed. */
  abstract boolean discardOutput();

  StagePhase phase() {
    return phase;
  }

  void moveTo(StagePhase next) {
    phase = phase.to(next);
  }

  void forgetFailures() {
    faults = new StageFaults();
  }

  boolean hasAllInput(CacheLocations caches) {
    for (ShuffleMapStage parent : parents) {
      if (parent.outputPhase() == OutputPhase.FENCED || lacks(parent, caches)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the parent is incomplete, and no cached data stands in for it in the missing tasks. */
  boolean lacks(ShuffleMapStage parent, CacheLocations caches) {
    if (parent.outputs.isComplete()) {
      return false;
    }
    if (faults.cacheMisses > 0 || !parent.hasDerivedCaches()) {
      return true;
    }
    Set<Integer> uncached = new HashSet<>();
    BitSet tasks = missing();
    for (int index = tasks.nextSetBit(0); index >= 0; index = tasks.nextSetBit(index + 1)) {
      for (CachedPartitionId ancestor : spec.cachedAncestors(index)) {
        if (caches.find(ancestor) == null) {
          uncached.add(ancestor.datasetId());
        }
      }
    }
    return spec.shufflesRead(uncached).contains(parent.shuffleId);
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public SchedulableStage spec() {
    return spec;
  }

  @Override
  public List<Integer> parentIds() {
    return parents.stream().map(Stage::id).toList();
  }
}
