package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.ShuffleStatistics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows a shuffle's statistics to the program, and checks recomputed output against them. A query
 * plan made from them may skip reducers that were empty, or drop a limit that the record count was
 * within. A rollback does not redo that plan.
 */
final class StatisticsCheck {
  private StatisticsCheck() {}

  /** Delivers a complete stage's statistics, or returns why it cannot. */
  static @Nullable Failure show(ShuffleMapStage stage, AwaitedShuffle awaited, Cluster cluster) {
    ShuffleStatistics now = measure(stage, awaited.reducers(), cluster);
    if (now == null) {
      return new Failure(
          "The shuffle has no statistics, because an earlier job ran its map stage without measuring it. Call submitMapStage before any job reads the shuffle.");
    }
    if (stage.shown == null) {
      stage.shown = now;
    }
    awaited.delivery().accept(now);
    return null;
  }

  /**
   * Why a stage that has just completed must not be read, if its output outgrows what was shown.
   */
  static @Nullable Failure refusal(ShuffleMapStage stage, Cluster cluster) {
    ShuffleStatistics shown = stage.shown;
    if (shown == null) {
      return null;
    }
    long[] before = shown.bytesByReducer();
    ShuffleStatistics now = Objects.requireNonNull(measure(stage, before.length, cluster));
    boolean outgrown = now.records() > shown.records();
    for (int reducer = 0; reducer < before.length; reducer++) {
      outgrown |= before[reducer] == 0 && now.bytesByReducer()[reducer] > 0;
    }
    return outgrown
        ? new Failure(
            "Stage %d (%s) ran again, and gave more records, or records for other partitions, than the query was planned for. Its input has changed, or a function is not deterministic. Build the query again, or checkpoint its input."
                .formatted(stage.id(), stage.spec.name()))
        : null;
  }

  private static @Nullable ShuffleStatistics measure(
      ShuffleMapStage stage, int reducers, Cluster cluster) {
    return stage.outputs.statistics(
        reducers, executor -> Objects.requireNonNull(cluster.find(executor)).host());
  }
}
