package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.SchedulableStage;
import java.util.BitSet;
import java.util.List;

/** Runs a job's action, and ends with the job. */
final class ResultStage extends Stage {
  private final BitSet missing = new BitSet();
  ResultSizes sizes = new ResultSizes();

  /** Whether a task was allowed to commit output that cannot be replaced. */
  private boolean committed;

  ResultStage(int id, SchedulableStage spec, List<ShuffleMapStage> parents) {
    super(id, spec, parents);
    missing.set(0, spec.taskCount());
  }

  /** Notes that a task may commit its output, and whether a later commit could replace it. */
  void allowCommit(boolean replaceable) {
    // A barrier stage starts over without waiting for its old tasks, which could commit last.
    committed |= !replaceable || spec.barrier();
  }

  @Override
  BitSet missing() {
    return missing;
  }

  @Override
  boolean discardOutput() {
    missing.set(0, spec.taskCount());
    sizes = new ResultSizes();
    return deliveries.discard() && !committed;
  }
}
