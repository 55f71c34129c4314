package dev.heddle.scheduler.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The limits and policies of one application. A policy that is null is switched off.
 *
 * @param executors how many are asked for at the start
 * @param slotsPerExecutor how many tasks each runs at once
 * @param maxConsecutiveAttempts how often in a row a stage may fail
 * @param maxStageAttempts how many attempts a stage may have in all, whatever the causes
 * @param maxResultBytes the limit on all results of one job together
 * @param provisionalBytes how much of a job's results is held back, so that it can be rolled back
 * @param executorTimeout how long to wait for a heartbeat, or for a killed task to stop
 * @param barrierPatience how long a barrier stage waits for enough executors
 * @param localityWaits null to wait as long as a remote read would take
 * @param fairPools the declared pools under FAIR scheduling; null for FIFO
 */
public record SchedulerConfig(
    int executors,
    int slotsPerExecutor,
    int maxTaskFailures,
    int maxConsecutiveAttempts,
    int maxStageAttempts,
    long maxResultBytes,
    long provisionalBytes,
    long executorTimeout,
    long registrationTimeout,
    long barrierPatience,
    @Nullable LocalityWaits localityWaits,
    @Nullable Map<String, Pool> fairPools,
    @Nullable Speculation speculation,
    @Nullable Exclusion exclusion,
    @Nullable DynamicAllocation dynamicAllocation) {

  /** The id of the executor inside the driver in local mode, which cannot be replaced. */
  public static final int DRIVER_EXECUTOR = 0;

  /** How long a free slot waits at each level before it takes a task from the next. */
  public record LocalityWaits(long process, long node, long rack) {}

  /** A share of the cluster. Its own jobs share it fairly, or run in order. */
  public record Pool(int weight, int minShare, boolean fair) {
    public static final Pool DEFAULT = new Pool(1, 0, false);
  }

  /**
   * Once a quantile of a stage has ended, copy tasks that run a multiple of the median.
   *
   * @param smallStageThreshold the run time after which a task is copied even before the quantile,
   *     if its stage fits on one executor
   */
  public record Speculation(
      long interval,
      double quantile,
      double multiplier,
      long minRuntime,
      long smallStageThreshold) {}

  /** How many failures rule out an executor or a host, and for how long at application level. */
  public record Exclusion(Limits task, Limits stage, Limits application, long timeout) {}

  /**
   * Thresholds of one scope of exclusion.
   *
   * @param perHost failed attempts for a task; excluded executors for a stage or the application
   */
  public record Limits(int perExecutor, int perHost) {}

  /** Bounds and delays for following the backlog of tasks. */
  public record DynamicAllocation(
      int minExecutors,
      int maxExecutors,
      double ratio,
      long backlogTimeout,
      long sustainedBacklogTimeout,
      long idleTimeout,
      long cachedIdleTimeout,
      long shuffleIdleTimeout) {}

  /** The most tasks that could ever run at once. */
  public long maxSlots() {
    return (long) slotsPerExecutor
        * (dynamicAllocation == null ? executors : dynamicAllocation.maxExecutors());
  }
}
