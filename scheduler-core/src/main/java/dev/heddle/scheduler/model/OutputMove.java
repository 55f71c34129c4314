package dev.heddle.scheduler.model;

import java.util.Set;

/**
 * An order to copy the output of some map tasks from one executor to another.
 *
 * @param stage the stage that writes the shuffle
 */
public record OutputMove(
    int shuffleId, SchedulableStage stage, Set<Long> taskIds, int source, int target) {}
