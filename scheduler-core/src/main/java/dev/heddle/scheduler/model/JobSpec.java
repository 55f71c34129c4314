package dev.heddle.scheduler.model;

import java.util.List;

/**
 * A job, cut into stages.
 *
 * @param id lower ids have the better claim under FIFO
 * @param shuffles every shuffle it reads that no earlier job has defined, parents first
 */
public record JobSpec(int id, String pool, List<Shuffle> shuffles, SchedulableStage resultStage) {
  /** A shuffle and the stage that writes it. */
  public record Shuffle(int id, SchedulableStage mapStage) {}
}
