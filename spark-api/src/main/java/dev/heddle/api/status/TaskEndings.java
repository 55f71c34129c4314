package dev.heddle.api.status;

import dev.heddle.driver.events.Event;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.task.Figures;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.Success$;
import org.apache.spark.TaskCommitDenied;
import org.apache.spark.TaskEndReason;
import org.apache.spark.TaskKilled;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.TaskInfo;
import scala.Option;
import scala.collection.immutable.Seq;

/** Puts the end of a task in Spark's terms. */
final class TaskEndings {
  private TaskEndings() {}

  static Figures figures(Event.TaskEnded ended) {
    Metrics counts = ended.metrics();
    return Figures.of(
        figure ->
            switch (figure) {
              case RUN_MILLIS ->
                  millis(
                      Math.max(
                          0, ended.runNanos() - counts.getDecodeNanos() - counts.getResultNanos()));
              case CPU_NANOS -> counts.getCpuNanos();
              case DECODE_MILLIS -> millis(counts.getDecodeNanos());
              case DECODE_CPU_NANOS -> counts.getDecodeCpuNanos();
              case RESULT_BYTES -> ended.resultBytes();
              case RESULT_MILLIS -> millis(counts.getResultNanos());
              case GC_MILLIS -> counts.getGcMillis();
              case SPILLED_BYTES, SPILLED_MEMORY_BYTES -> counts.getSpilledBytes();
              case PEAK_MEMORY_BYTES -> counts.getPeakMemoryBytes();
              case INPUT_BYTES -> counts.getInputBytes();
              case INPUT_RECORDS -> counts.getInputRecords();
              case OUTPUT_BYTES -> counts.getOutputBytes();
              case OUTPUT_RECORDS -> counts.getOutputRecords();
              case SHUFFLE_READ_BYTES -> counts.getShuffleReadBytes();
              case SHUFFLE_REMOTE_BYTES -> counts.getShuffleRemoteBytes();
              case SHUFFLE_READ_SEGMENTS -> counts.getShuffleReadSegments();
              case SHUFFLE_REMOTE_SEGMENTS -> counts.getShuffleRemoteSegments();
              case SHUFFLE_READ_RECORDS -> counts.getShuffleReadRecords();
              case FETCH_WAIT_MILLIS -> millis(counts.getFetchWaitNanos());
              case SHUFFLE_WRITE_BYTES -> counts.getShuffleWriteBytes();
              case SHUFFLE_WRITE_RECORDS -> counts.getShuffleWriteRecords();
              case SHUFFLE_WRITE_NANOS -> counts.getShuffleWriteNanos();
            });
  }

  private static long millis(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(nanos);
  }

  /** Accumulators are decoded and described only if a listener looks. */
  static SparkListenerTaskEnd describe(
      Event.TaskEnded ended, Figures figures, Supplier<List<AccumulableInfo>> updates) {
    Event.Task task = ended.task();
    return new SparkListenerTaskEnd(
        task.stageId(),
        task.stageAttempt(),
        task.writesShuffle() ? "ShuffleMapTask" : "ResultTask",
        reason(ended, updates),
        new TaskInfo(task, ended, updates),
        new TaskMetrics(figures, ended.accumulators()));
  }

  private static TaskEndReason reason(
      Event.TaskEnded ended, Supplier<List<AccumulableInfo>> updates) {
    Event.Task task = ended.task();
    return switch (ended.ending()) {
      case SUCCEEDED -> Success$.MODULE$;
      case FAILED -> failure(ended, ScalaCollections.list(updates.get()));
      case FETCH_FAILED -> new FetchFailed(task.partition(), ended.failure());
      case KILLED -> new TaskKilled(ended.failure(), ScalaCollections.list(updates.get()));
      case COMMIT_DENIED -> new TaskCommitDenied(task.stageId(), task.partition(), task.attempt());
      case EXECUTOR_LOST ->
          new ExecutorLostFailure(task.executorId(), true, Option.apply(ended.failure()));
    };
  }

  private static TaskEndReason failure(Event.TaskEnded ended, Seq<AccumulableInfo> updates) {
    Throwable error;
    try {
      error = ended.error().get();
    } catch (Exception undecodable) {
      error = null;
    }
    if (error != null) {
      return new ExceptionFailure(
          error.getClass().getName(),
          error.getMessage(),
          error.getStackTrace(),
          ended.failure(),
          Option.apply(error),
          updates);
    }
    String[] head = ended.failure().lines().findFirst().orElse("").split(": ", 2);
    return new ExceptionFailure(
        head[0],
        head.length > 1 ? head[1] : null,
        new StackTraceElement[0],
        ended.failure(),
        Option.empty(),
        updates);
  }
}
