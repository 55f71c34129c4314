package dev.heddle.scheduler.model;

import java.util.List;

/**
 * One submission of a stage's missing tasks, with the map outputs that all of them read.
 *
 * @param job the oldest job that needed the stage when it was submitted
 */
public record StageAttempt(
    StageView stage, int number, int taskCount, JobSpec job, List<ShuffleInput> inputs) {

  /** The accepted task of each map partition, and the executors that hold any of the output. */
  public record ShuffleInput(int shuffleId, long[] taskIds, List<Integer> executorIds, long bytes) {}
}
