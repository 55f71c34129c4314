package dev.heddle.scheduler.task;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Aborts a stage that the executors cannot run, once no more executors are to be expected. */
final class StuckStages {
  /** How long to wait for requested executors, when all present ones are excluded. */
  private static final long PATIENCE = TimeUnit.MINUTES.toNanos(10);

  private final Cluster cluster;
  private final Assignments assignments;
  private final long barrierPatience;
  private Map<TaskSetManager, Long> stuckSince = Map.of();

  StuckStages(Cluster cluster, Assignments assignments, long barrierPatience) {
    this.barrierPatience = barrierPatience;
    this.cluster = cluster;
    this.assignments = assignments;
  }

  void check(List<TaskSetManager> sets, boolean clusterMayGrow, long now) {
    List<RegisteredExecutor> executors =
        cluster.executors().stream().filter(RegisteredExecutor::acceptsTasks).toList();
    boolean moreExpected = clusterMayGrow || executors.size() < cluster.target();
    Map<TaskSetManager, Long> stillStuck = new HashMap<>();
    for (TaskSetManager set : List.copyOf(sets)) {
      // Aborting one stage may close others.
      String obstacle = sets.contains(set) ? obstacle(set, executors) : null;
      if (obstacle != null) {
        long since = stuckSince.getOrDefault(set, now);
        if (moreExpected && now - since < (set.isBarrier() ? barrierPatience : PATIENCE)) {
          stillStuck.put(set, since);
        } else {
          set.abort(new Failure("Stage " + set.attempt().stage().id() + " " + obstacle));
        }
      }
    }
    stuckSince = stillStuck;
  }

  private @Nullable String obstacle(TaskSetManager set, List<RegisteredExecutor> executors) {
    if (set.pendingCount() == 0 || executors.isEmpty()) {
      return null;
    }
    if (set.isBarrier()) {
      int available = Barriers.usableSlots(set, assignments);
      return available >= set.pendingCount()
          ? null
          : "is a barrier stage, whose tasks all run at once: %d slots needed, %d available."
              .formatted(set.pendingCount(), available);
    }
    List<RegisteredExecutor> allowed = executors.stream().filter(set.exclusions::allows).toList();
    boolean stuck =
        allowed.isEmpty()
            || set.retries().stream()
                .anyMatch(
                    index ->
                        allowed.stream().noneMatch(each -> set.exclusions.allows(each, index)));
    return stuck
        ? "has a task that cannot run anywhere, because failures have excluded every executor."
            + " Add executors, or raise the limits under spark.excludeOnFailure."
        : null;
  }
}
