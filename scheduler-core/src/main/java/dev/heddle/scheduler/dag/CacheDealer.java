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
  /** The input size claimed for a dealt task. It sets how long other executors hold off. */
  private static final long WORTH_BYTES = 128 << 20;

  private final Cluster cluster;
  private @Nullable List<RegisteredExecutor> turns;

  CacheDealer(Cluster cluster, SchedulerConfig config) {
    // Deal nothing if the user set locality waits, which may cost more than an even deal saves.
    this.turns = config.localityWaits() == null ? null : List.of();
    this.cluster = cluster;
  }

  /** Pins a task to the executor whose turn it is, unless the task's input is elsewhere. */
  Placement place(CachedPartitionId cached, Placement input) {
    if (turns == null) {
      turns = cluster.executors().stream().filter(RegisteredExecutor::acceptsTasks).toList();
    }
    // Deal only once all executors are there, or the late ones would be left without work.
    if (turns.size() < Math.max(2, cluster.target())) {
      return input;
    }
    // Each dataset starts at a different executor, so that small datasets do not pile up on one.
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
