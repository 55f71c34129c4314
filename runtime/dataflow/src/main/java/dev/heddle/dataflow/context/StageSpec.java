package dev.heddle.dataflow.context;

import java.util.Map;
import java.util.function.Supplier;

/**
 * What the tasks of one stage attempt share, sent once to each executor.
 *
 * @param contents asked for only by a task that runs, since they may arrive after the task
 */
public record StageSpec(int stageId, int attempt, Supplier<Contents> contents) {
  /**
   * The part that may be large.
   *
   * @param plan from {@code StagePlan.bytes}
   * @param inputs by shuffle id
   */
  public record Contents(
      byte[] plan, Map<Integer, MapOutputs> inputs, Map<String, String> localProperties) {}

  public byte[] plan() {
    return contents.get().plan();
  }

  public Map<Integer, MapOutputs> inputs() {
    return contents.get().inputs();
  }

  public Map<String, String> localProperties() {
    return contents.get().localProperties();
  }
}
