package dev.heddle.dataflow.context;

import java.util.Map;

/**
 * What is particular to one task attempt.
 *
 * @param taskId unique in the application; it also names the attempt's shuffle output
 * @param input from {@code StagePlan.input}
 * @param cacheLocations an executor that holds each cached partition that the task may read
 */
public record TaskSpec(
    long taskId,
    int partition,
    int attemptNumber,
    byte[] input,
    Map<PartitionId, String> cacheLocations) {}
