package dev.heddle.scheduler.task;

import dev.heddle.scheduler.model.Claimant;
import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import dev.heddle.scheduler.model.StageAttempt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ranks the task sets that are launching by their claim on the next slot: FIFO or FAIR. */
final class SchedulingOrder {
  private final @Nullable Map<String, Pool> fairPools;

  /** Ordered by job, then by stage. */
  private final List<TaskSetManager> sets = new ArrayList<>();

  /** The pools that jobs have named, declared or not. */
  private final Set<String> usedPools = new LinkedHashSet<>(List.of("default"));

  SchedulingOrder(@Nullable Map<String, Pool> fairPools) {
    this.fairPools = fairPools;
  }

  void add(TaskSetManager set) {
    int position = sets.size();
    while (position > 0 && age(sets.get(position - 1)) > age(set)) {
      position--;
    }
    sets.add(position, set);
    if (fairPools != null) {
      usedPools.add(set.attempt().job().pool());
    }
  }

  void remove(TaskSetManager set) {
    sets.remove(set);
  }

  List<TaskSetManager> all() {
    return sets;
  }

  List<Claimant> claimants() {
    List<Claimant> claimants = new ArrayList<>();
    if (fairPools == null) {
      for (TaskSetManager set : sets) {
        StageAttempt stage = set.attempt();
        claimants.add(
            new Claimant(
                "TaskSet_" + stage.stage().id() + "." + stage.number(),
                Pool.DEFAULT,
                set.runningCount(),
                stage));
      }
      return claimants;
    }
    Set<String> names = new LinkedHashSet<>(fairPools.keySet());
    names.addAll(usedPools);
    for (String name : names) {
      int running =
          sets.stream()
              .filter(set -> set.attempt().job().pool().equals(name))
              .mapToInt(TaskSetManager::runningCount)
              .sum();
      claimants.add(new Claimant(name, fairPools.getOrDefault(name, Pool.DEFAULT), running, null));
    }
    return claimants;
  }

  /** The sets, best claim first. Under FAIR the order holds only until the next launch. */
  List<TaskSetManager> byClaim() {
    Map<String, Pool> pools = fairPools;
    if (pools == null || sets.size() < 2) {
      return sets;
    }
    Map<String, Share> shares = new HashMap<>();
    for (TaskSetManager set : sets) {
      shares
          .computeIfAbsent(
              set.attempt().job().pool(),
              name -> new Share(name, pools.getOrDefault(name, Pool.DEFAULT)))
          .add(set);
    }
    List<TaskSetManager> ranked = new ArrayList<>(sets.size());
    for (Share share : shares.values().stream().sorted(Share.NEEDIEST_FIRST).toList()) {
      if (share.pool.fair()) {
        share.members.sort(Comparator.comparingInt(TaskSetManager::runningCount));
      }
      ranked.addAll(share.members);
    }
    return ranked;
  }

  /**
   * Whether a task of this set may be queued on a busy executor, where it takes the next free slot
   * whatever the claims are by then. Under FAIR they shift with every task, so only a lone set may.
   */
  boolean mayQueue(TaskSetManager set) {
    if (fairPools != null && sets.size() > 1) {
      return false;
    }
    for (TaskSetManager other : sets) {
      if (other == set) {
        return true;
      }
      if (other.pendingCount() > 0) {
        return false;
      }
    }
    return false;
  }

  private static long age(TaskSetManager set) {
    return (long) set.attempt().job().id() << Integer.SIZE | set.attempt().stage().id();
  }

  /** What a pool runs, against what it is entitled to. */
  private static final class Share {
    static final Comparator<Share> NEEDIEST_FIRST =
        Comparator.comparing(Share::hasMinimum)
            .thenComparingDouble(Share::fullness)
            .thenComparing(share -> share.name);

    final String name;
    final Pool pool;
    final List<TaskSetManager> members = new ArrayList<>();
    int running;

    Share(String name, Pool pool) {
      this.name = name;
      this.pool = pool;
    }

    void add(TaskSetManager set) {
      members.add(set);
      running += set.runningCount();
    }

    boolean hasMinimum() {
      return running >= pool.minShare();
    }

    double fullness() {
      return (double) running / (hasMinimum() ? pool.weight() : pool.minShare());
    }
  }
}
