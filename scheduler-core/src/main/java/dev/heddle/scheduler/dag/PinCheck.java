package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.Pin;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Enforces each {@link Pin}. A rollback discards all that the executors hold of a dataset's old
 * version, so a job that needs the dataset afterwards must submit a stage that computes it.
 */
final class PinCheck {
  private PinCheck() {}

  /**
   * Makes record order count in the shuffles behind a stage's pins, since it decides the rows
   * picked.
   */
  static void watchOrder(Stage stage) {
    for (Pin.Use use : stage.spec.pins()) {
      for (ShuffleMapStage parent : stage.parents) {
        parent.outputs.orderMatters |= use.shuffles().contains(parent.shuffleId);
      }
    }
  }

  /** Why the stage must not run, if it would compute a later version than the program has seen. */
  static @Nullable Failure refusal(Stage stage) {
    for (Pin.Use use : stage.spec.pins()) {
      if (version(use, stage) > use.pin().version()) {
        return new Failure(
            "The RDD under "
                + use.pin().operation()
                + " has changed since an earlier job read it, so this job's result would not fit"
                + " what the program already holds. Shuffle output was lost, and a function before"
                + " that shuffle gave other records when it ran again. Make the function"
                + " deterministic, or checkpoint the RDD first.");
      }
    }
    return null;
  }

  /** Sets the pins in the lineage of a job that has succeeded. Each stage is visited once ever. */
  static void hold(ResultStage last) {
    ArrayDeque<Stage> unvisited = new ArrayDeque<>(List.of(last));
    while (!unvisited.isEmpty()) {
      Stage stage = unvisited.remove();
      for (Pin.Use use : stage.spec.pins()) {
        use.pin().hold(version(use, stage));
      }
      for (ShuffleMapStage parent : stage.parents) {
        if (!parent.pinsHeld) {
          parent.pinsHeld = true;
          unvisited.add(parent);
        }
      }
    }
  }

  private static long version(Pin.Use use, Stage stage) {
    long version = use.checkpointVersion();
    for (ShuffleMapStage parent : stage.parents) {
      if (use.shuffles().contains(parent.shuffleId)) {
        version = Math.max(version, parent.version());
      }
    }
    return version;
  }
}
