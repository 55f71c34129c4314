package dev.heddle.scheduler.model;

import java.util.List;
import java.util.function.Function;

/**
 * One submission of a stage's missing tasks, with the map outputs that all of them read.
 *
 * @param job the oldest job that needed the stage when it was submitted
 * @param inputs the complete input shuffles. A lost one is left out if cached data stands in for
 *     it.
 * @param cacheHolders the executors that cache a partition at the time of the call
 */
public record StageAttempt(
    StageView stage,
    int number,
    int taskCount,
    JobSpec job,
    List<ShuffleInput> inputs,
    Function<CachedPartitionId, List<Integer>> cacheHolders) {

  /**
   * The accepted task of each map partition, and the executors that hold any of the output.
   *
   * @param holders by map partition, the position among those executors of the one that holds it
   */
  public record ShuffleInput(
      int shuffleId, long[] taskIds, int[] holders, List<Integer> executorIds, long bytes) {}
}
