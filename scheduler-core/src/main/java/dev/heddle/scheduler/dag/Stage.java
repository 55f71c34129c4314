package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.CachedPartition;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.StageSpec;
import dev.heddle.scheduler.model.StageView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tasks that compute the same thing on different partitions, between shuffles. */
abstract sealed class Stage implements StageView permits ShuffleMapStage, ResultStage {
  private final int id;
  final List<ShuffleMapStage> parents;
  final Deliveries deliveries;
  StageSpec spec;

  /** The jobs for which it waits or runs. */
  final Set<ActiveJob> jobs = new LinkedHashSet<>();

  /** From its first attempt until it completes, starts over, or is no longer wanted. */
  @Nullable StageRun run;

  /** The attempt that is launching tasks. */
  @Nullable StageAttempt attempt;

  int attemptCount;

  /** For each attempt since its last success, the executor it could not fetch from. */
  final List<Integer> unreachableExecutors = new ArrayList<>();

  /** By task, the executors that fell silent under it. A rollback does not forget them. */
  final Map<Integer, Integer> silences = new HashMap<>();

  int brokenBarriers;
  int replacedExecutors;
  boolean missedCache;

  Stage(int id, StageSpec spec, List<ShuffleMapStage> parents) {
    this.id = id;
    this.spec = spec;
    this.parents = parents;
    this.deliveries = new Deliveries(!parents.isEmpty() || spec.barrier());
  }

  /** The tasks that have no accepted output. */
  abstract BitSet missing();

  /** Forgets all output, or returns false if some has gone beyond recall. */
  abstract boolean discardOutput();

  void forgetFailures() {
    unreachableExecutors.clear();
    silences.clear();
    brokenBarriers = 0;
    replacedExecutors = 0;
    missedCache = false;
  }

  boolean hasAllInput(CacheLocations caches) {
    for (ShuffleMapStage parent : parents) {
      if (parent.fenced || lacks(parent, caches)) {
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
    if (missedCache || parent.derivedCaches.isEmpty()) {
      return true;
    }
    Set<Integer> uncached = new HashSet<>();
    BitSet tasks = missing();
    for (int index = tasks.nextSetBit(0); index >= 0; index = tasks.nextSetBit(index + 1)) {
      for (CachedPartition ancestor : spec.cachedAncestors(index)) {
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
  public StageSpec spec() {
    return spec;
  }

  @Override
  public List<Integer> parentIds() {
    return parents.stream().map(Stage::id).toList();
  }
}
