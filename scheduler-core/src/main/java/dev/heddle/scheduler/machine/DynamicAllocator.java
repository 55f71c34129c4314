package dev.heddle.scheduler.machine;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Asks for 1, 2, 4 and so on more executors while tasks wait, and releases those that idle. There
 * is no shuffle service, so an executor stays while it holds output that is still referenced.
 */
final class DynamicAllocator {
  static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);

  private final DynamicAllocation policy;
  private final int slotsPerExecutor;
  private final Scheduler scheduler;
  private final Cluster cluster;
  private long backlogSince;
  private long increment = 1;

  DynamicAllocator(
      DynamicAllocation policy, int slotsPerExecutor, Scheduler scheduler, Cluster cluster) {
    this.policy = policy;
    this.slotsPerExecutor = slotsPerExecutor;
    this.scheduler = scheduler;
    this.cluster = cluster;
  }

  void adjust(long now) {
    int backlog = scheduler.tasks().backlog();
    double demand = (backlog + scheduler.tasks().runningTasks()) * policy.ratio();
    int needed = (int) Math.ceil(demand / slotsPerExecutor);
    needed = Math.max(policy.minExecutors(), Math.min(policy.maxExecutors(), needed));
    int present = cluster.workingExecutors();
    if (backlog == 0 || needed <= cluster.target()) {
      backlogSince = now;
      increment = 1;
      // The initial executors are still wanted while the program prepares its first job.
      if (now >= policy.idleTimeout() || backlog > 0) {
        cluster.setTarget(Math.min(cluster.target(), Math.max(needed, present)));
      }
    } else if (now - backlogSince >= backlogTimeout() || cluster.target() == 0) {
      backlogSince = now;
      cluster.setTarget((int) Math.min(needed, cluster.target() + increment));
      increment *= 2;
    }
    if (present > needed) {
      releaseIdleExecutors(needed);
    }
  }

  private long backlogTimeout() {
    return increment == 1 ? policy.backlogTimeout() : policy.sustainedBacklogTimeout();
  }

  private void releaseIdleExecutors(int needed) {
    List<RegisteredExecutor> idle =
        cluster.executors().stream()
            .filter(RegisteredExecutor::acceptsTasks)
            .filter(executor -> scheduler.tasks().idleTime(executor) >= policy.idleTimeout())
            .toList();
    if (idle.isEmpty()) {
      return;
    }
    Set<Integer> shuffleHolders = scheduler.dag().shuffleHolders();
    Set<Integer> busyHolders = scheduler.dag().holdersOfShufflesInUse();
    Set<Integer> cacheHolders = scheduler.dag().caches().holders();
    for (RegisteredExecutor executor : idle) {
      long idleTime = scheduler.tasks().idleTime(executor);
      boolean kept =
          busyHolders.contains(executor.id())
              || (shuffleHolders.contains(executor.id()) && idleTime < policy.shuffleIdleTimeout())
              || (cacheHolders.contains(executor.id()) && idleTime < policy.cachedIdleTimeout());
      int remaining = cluster.workingExecutors() - 1;
      if (remaining >= needed && !kept) {
        cluster.setTarget(Math.min(cluster.target(), remaining));
        scheduler.killExecutor(executor.id(), "It was idle");
      }
    }
  }
}
