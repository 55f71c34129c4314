package dev.heddle.driver;

import dev.heddle.scheduler.model.SchedulerConfig.DynamicAllocation;
import org.jspecify.annotations.Nullable;

/**
 * The cores that Spark would count for the default parallelism. Spark's context waits for its first
 * executors and Heddle's does not, so Heddle counts those executors before they have registered.
 */
final class Parallelism {
  private static final int LEAST_ON_A_CLUSTER = 2;

  private final int executorCores;
  private final @Nullable DynamicAllocation dynamic;
  private volatile int cores;

  /** The initial executors, until all have come or Spark would have released them as idle. */
  private int awaited;

  private @Nullable Long firstArrival;

  private Parallelism(
      int executors, int executorCores, @Nullable DynamicAllocation dynamic, int least) {
    this.executorCores = executorCores;
    this.dynamic = dynamic;
    this.awaited = executors;
    this.cores = Math.max(least, executors * executorCores);
  }

  static Parallelism local(int threads) {
    return new Parallelism(1, threads, null, 1);
  }

  static Parallelism onCluster(
      int executors, int executorCores, @Nullable DynamicAllocation dynamic) {
    return new Parallelism(executors, executorCores, dynamic, LEAST_ON_A_CLUSTER);
  }

  int cores() {
    return cores;
  }

  /** The program has changed the number of executors that it wants. */
  void requested(int executors) {
    if (dynamic == null) {
      count(executors);
    }
  }

  /** Called on the scheduler's thread, after each step. */
  void observe(int registered, long nanoTime) {
    if (dynamic == null) {
      return;
    }
    if (firstArrival == null && registered > 0) {
      firstArrival = nanoTime;
    }
    if (registered >= awaited
        || (firstArrival != null && nanoTime - firstArrival >= dynamic.idleTimeout())) {
      awaited = 0;
    }
    count(Math.max(registered, awaited));
  }

  private void count(int executors) {
    cores = Math.max(LEAST_ON_A_CLUSTER, executors * executorCores);
  }
}
