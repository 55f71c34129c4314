package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.task.Placement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals the partitions that a stage is about to cache to the executors in turn. Left to itself, the
 * executor that warms up first takes more than its share, and every later pass waits for it.
 */
final class CacheDealer {
  /** An idle executor waits as long for one that is behind as it would to spare this read. */
  private static final long WORTH_BYTES = 128 << 20;

  private final Cluster cluster;
  private @Nullable List<RegisteredExecutor> turns;

  CacheDealer(Cluster cluster, SchedulerConfig config) {
    // A fixed wait may be far longer than an even deal is worth.
    this.turns = config.localityWaits() == null ? null : List.of();
    this.cluster = cluster;
  }

  /** Narrows the place of a task's input to one executor, if the one in turn is there. */
  Placement place(CachedPartitionId cached, Placement input) {
    if (turns == null) {
      turns = cluster.executors().stream().filter(RegisteredExecutor::acceptsTasks).toList();
    }
    // Executors that are still to come must not be made to wait.
    if (turns.size() < Math.max(2, cluster.target())) {
      return input;
    }
    // Each dataset starts elsewhere, so that those with few partitions do not pile up.
    long turn = cached.datasetId() * 7919L + cached.partition();
    RegisteredExecutor executor = turns.get(Math.floorMod(turn, turns.size()));
    boolean near =
        input.hosts().isEmpty()
            ? input.executors().isEmpty() || input.executors().contains(executor.id())
            : input.hosts().contains(executor.host());
    return near
        ? new Placement(List.of(executor.id()), input.hosts(), Math.max(WORTH_BYTES, input.bytes()))
        : input;
  }
}
