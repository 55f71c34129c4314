package dev.heddle.api.status;

import dev.heddle.driver.events.Event;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Some;

/** What listeners are told of accumulators, among which Spark counts a task's own metrics. */
final class AccumulableInfos {
  private AccumulableInfos() {}

  static List<AccumulableInfo> ofTask(
      Event.Task task, List<Event.Addition> additions, Figures own, Figures sum) {
    List<AccumulableInfo> infos = new ArrayList<>();
    additions.forEach(
        addition -> infos.add(describe(addition, new Some<>(addition.copy().value()))));
    addMetrics(infos, task.stageId(), own, sum);
    return infos;
  }

  static List<AccumulableInfo> ofStage(
      Event.Stage stage, Collection<Event.Addition> latest, Figures sum) {
    List<AccumulableInfo> infos = new ArrayList<>();
    latest.forEach(addition -> infos.add(describe(addition, Option.empty())));
    addMetrics(infos, stage.id(), null, sum);
    return infos;
  }

  private static AccumulableInfo describe(Event.Addition addition, Option<Object> update) {
    return ((AccumulatorV2<?, ?>) addition.copy()).toInfo(update, Option.apply(addition.total()));
  }

  /** The metrics get negative ids, which no accumulator has. */
  private static void addMetrics(
      List<AccumulableInfo> infos, int stageId, @Nullable Figures own, Figures sum) {
    Figure[] figures = Figure.values();
    for (Figure figure : figures) {
      if (read(own == null ? sum : own, figure) != 0) {
        infos.add(
            new AccumulableInfo(
                -1 - figure.ordinal() - (long) stageId * figures.length,
                Option.apply("internal.metrics." + name(figure)),
                Option.apply(own == null ? null : read(own, figure)),
                Option.apply(read(sum, figure)),
                true,
                true,
                Option.empty()));
      }
    }
  }

  /** Subtracts the remote reads, since Spark lists the local ones where Heddle counts the total. */
  private static long read(Figures figures, Figure figure) {
    return figures.get(figure)
        - switch (figure) {
          case SHUFFLE_READ_BYTES -> figures.get(Figure.SHUFFLE_REMOTE_BYTES);
          case SHUFFLE_READ_SEGMENTS -> figures.get(Figure.SHUFFLE_REMOTE_SEGMENTS);
          default -> 0;
        };
  }

  private static String name(Figure figure) {
    return switch (figure) {
      case DECODE_MILLIS -> "executorDeserializeTime";
      case DECODE_CPU_NANOS -> "executorDeserializeCpuTime";
      case RUN_MILLIS -> "executorRunTime";
      case CPU_NANOS -> "executorCpuTime";
      case RESULT_BYTES -> "resultSize";
      case GC_MILLIS -> "jvmGCTime";
      case RESULT_MILLIS -> "resultSerializationTime";
      case SPILLED_MEMORY_BYTES -> "memoryBytesSpilled";
      case SPILLED_BYTES -> "diskBytesSpilled";
      case PEAK_MEMORY_BYTES -> "peakExecutionMemory";
      case SHUFFLE_REMOTE_SEGMENTS -> "shuffle.read.remoteBlocksFetched";
      case SHUFFLE_READ_SEGMENTS -> "shuffle.read.localBlocksFetched";
      case SHUFFLE_REMOTE_BYTES -> "shuffle.read.remoteBytesRead";
      case SHUFFLE_READ_BYTES -> "shuffle.read.localBytesRead";
      case FETCH_WAIT_MILLIS -> "shuffle.read.fetchWaitTime";
      case SHUFFLE_READ_RECORDS -> "shuffle.read.recordsRead";
      case SHUFFLE_WRITE_BYTES -> "shuffle.write.bytesWritten";
      case SHUFFLE_WRITE_RECORDS -> "shuffle.write.recordsWritten";
      case SHUFFLE_WRITE_NANOS -> "shuffle.write.writeTime";
      case INPUT_BYTES -> "input.bytesRead";
      case INPUT_RECORDS -> "input.recordsRead";
      case OUTPUT_BYTES -> "output.bytesWritten";
      case OUTPUT_RECORDS -> "output.recordsWritten";
    };
  }
}
