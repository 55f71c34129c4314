package dev.heddle.scheduler.task;

import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ranks the task sets that are launching by their claim on the next slot: FIFO or FAIR. */
final class SchedulingOrder {
  private final @Nullable Map<String, Pool> fairPools;

  /** By job, then by stage. */
  private final List<TaskSetManager> sets = new ArrayList<>();

  SchedulingOrder(@Nullable Map<String, Pool> fairPools) {
    this.fairPools = fairPools;
  }

  void add(TaskSetManager set) {
    int position = sets.size();
    while (position > 0 && age(sets.get(position - 1)) > age(set)) {
      position--;
    }
    sets.add(position, set);
  }

  void remove(TaskSetManager set) {
    sets.remove(set);
  }

  List<TaskSetManager> all() {
    return sets;
  }

  /** Best claim first. Under FAIR it holds only until the next launch. */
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
   * Whether a task of this set may wait on a busy executor, and so take its next slot unasked.
   * Under FAIR the claims shift with every task, so only a set that is alone may.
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
