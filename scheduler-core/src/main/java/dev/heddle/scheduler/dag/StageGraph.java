package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulableStage;
import dev.heddle.scheduler.model.SchedulerBackend;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The stages that exist and how they depend on each other. */
final class StageGraph {
  private final SchedulerBackend backend;
  private final Map<Integer, ShuffleMapStage> shuffles = new LinkedHashMap<>();
  private int nextStageId;

  StageGraph(SchedulerBackend backend) {
    this.backend = backend;
  }

  Collection<ShuffleMapStage> shuffleStages() {
    return shuffles.values();
  }

  Set<Integer> holders(Predicate<ShuffleMapStage> chosen) {
    Set<Integer> holders = new HashSet<>();
    for (ShuffleMapStage stage : shuffles.values()) {
      if (chosen.test(stage)) {
        holders.addAll(stage.outputs.holders());
        holders.addAll(stage.formerHolders);
      }
    }
    return holders;
  }

  ResultStage addJob(JobSpec job) {
    // As in Spark, each earlier stage that the job reads uses up an id. The event log needs it.
    Set<Integer> reused = new HashSet<>(job.resultStage().inputShuffles());
    for (JobSpec.Shuffle shuffle : job.shuffles()) {
      reused.addAll(shuffle.mapStage().inputShuffles());
    }
    reused.retainAll(shuffles.keySet());
    nextStageId += reused.size();
    for (JobSpec.Shuffle shuffle : job.shuffles()) {
      SchedulableStage spec = shuffle.mapStage();
      ShuffleMapStage known = shuffles.get(shuffle.id());
      if (known == null) {
        shuffles.put(
            shuffle.id(),
            link(new ShuffleMapStage(nextStageId++, shuffle.id(), spec, parentsOf(spec))));
      } else if (!known.hasWriters()
          && known.outputPhase() != OutputPhase.READ
          && known.spec.taskCount() == spec.taskCount()
          && known.spec.inputShuffles().equals(spec.inputShuffles())) {
        // An earlier job left the stage unfinished. Its remaining tasks use the current closures.
        known.spec = spec;
      }
    }
    int id = job.resultStage() instanceof AwaitedShuffle ? -1 : nextStageId++;
    return link(new ResultStage(id, job.resultStage(), parentsOf(job.resultStage())));
  }

  /** Does nothing if the shuffle is unknown. */
  void redefine(JobSpec.Shuffle shuffle) {
    ShuffleMapStage stage = shuffles.get(shuffle.id());
    if (stage != null) {
      stage.nextSpec = shuffle.mapStage();
      adoptNextSpec(stage);
    }
  }

  /** Switches to the stage's next spec once no task is left that needs its old parents. */
  void adoptNextSpec(ShuffleMapStage stage) {
    SchedulableStage next = stage.nextSpec;
    if (next == null || stage.hasWriters()) {
      return;
    }
    stage.nextSpec = null;
    if (!stage.spec.inputShuffles().containsAll(next.inputShuffles())) {
      // The current spec is newer: another thread planned it after a further checkpoint.
      return;
    }
    stage.spec = next;
    List<ShuffleMapStage> former = new ArrayList<>(stage.parents);
    stage.parents.retainAll(parentsOf(next));
    former.removeAll(stage.parents);
    for (ShuffleMapStage parent : former) {
      parent.children.remove(stage);
      freeIfUnused(parent);
    }
  }

  private List<ShuffleMapStage> parentsOf(SchedulableStage spec) {
    List<ShuffleMapStage> parents = new ArrayList<>();
    for (int shuffleId : spec.inputShuffles()) {
      parents.add(Objects.requireNonNull(shuffles.get(shuffleId), "undefined shuffle"));
    }
    return parents;
  }

  private static <S extends Stage> S link(S stage) {
    for (ShuffleMapStage parent : stage.parents) {
      parent.children.add(stage);
    }
    return stage;
  }

  /** The stage and the incomplete ancestors that must run before it. */
  static Set<Stage> withMissingAncestors(Stage last, CacheLocations caches) {
    Set<Stage> found = new LinkedHashSet<>(List.of(last));
    ArrayDeque<Stage> unvisited = new ArrayDeque<>(found);
    while (!unvisited.isEmpty()) {
      Stage stage = unvisited.remove();
      for (ShuffleMapStage parent : stage.parents) {
        if (stage.lacks(parent, caches) && found.add(parent)) {
          unvisited.add(parent);
        }
      }
    }
    return found;
  }

  void removeJob(ResultStage stage) {
    for (ShuffleMapStage parent : stage.parents) {
      parent.children.remove(stage);
      freeIfUnused(parent);
    }
  }

  void releaseShuffle(int shuffleId) {
    ShuffleMapStage stage = shuffles.get(shuffleId);
    if (stage != null) {
      stage.unreferenced = true;
      freeIfUnused(stage);
    }
  }

  void clearShuffle(int shuffleId) {
    ShuffleMapStage stage = shuffles.get(shuffleId);
    if (stage != null && !stage.isInUse() && !stage.hasReaders() && !stage.hasWriters()) {
      stage.discardOutput();
      stage.deliveries.restart();
      backend.dropShuffle(shuffleId);
    }
  }

  /** Frees a shuffle that neither the program, a stage nor a task needs, and then its parents. */
  void freeIfUnused(ShuffleMapStage first) {
    if (!first.unreferenced) {
      return;
    }
    ArrayDeque<ShuffleMapStage> candidates = new ArrayDeque<>(List.of(first));
    while (!candidates.isEmpty()) {
      ShuffleMapStage stage = candidates.remove();
      boolean unused = stage.children.isEmpty() && !stage.hasReaders() && !stage.hasWriters();
      if (stage.unreferenced && unused && shuffles.remove(stage.shuffleId) != null) {
        backend.dropShuffle(stage.shuffleId);
        for (ShuffleMapStage parent : stage.parents) {
          parent.children.remove(stage);
          candidates.add(parent);
        }
      }
    }
  }
}
