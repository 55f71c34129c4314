package dev.heddle.dataflow.context;

import java.util.Map;

/**
 * What the tasks of one stage attempt share, sent once to each executor.
 *
 * @param plan from {@code StagePlan.bytes}
 * @param inputs by shuffle id
 */
public record StageSpec(
    int stageId,
    int attempt,
    byte[] plan,
    Map<Integer, MapOutputs> inputs,
    Map<String, String> localProperties) {}
