package org.apache.spark.executor;

import dev.heddle.driver.events.Event;
import dev.heddle.protocol.wire.Metrics;
import java.util.concurrent.TimeUnit;

/** What a task or a stage did. Times are in milliseconds, and sizes in bytes. */
public record TaskMetrics(
    long executorRunTime,
    long jvmGCTime,
    long resultSize,
    long diskBytesSpilled,
    InputMetrics inputMetrics,
    OutputMetrics outputMetrics,
    ShuffleReadMetrics shuffleReadMetrics,
    ShuffleWriteMetrics shuffleWriteMetrics) {
  public static TaskMetrics empty() {
    return of(0, 0, Metrics.getDefaultInstance());
  }

  public static TaskMetrics of(Event.TaskEnded task) {
    return of(TimeUnit.NANOSECONDS.toMillis(task.runNanos()), task.resultBytes(), task.metrics());
  }

  private static TaskMetrics of(long runTime, long resultSize, Metrics counts) {
    return new TaskMetrics(
        runTime,
        counts.getGcMillis(),
        resultSize,
        counts.getSpilledBytes(),
        new InputMetrics(counts.getInputBytes(), counts.getInputRecords()),
        new OutputMetrics(counts.getOutputBytes(), counts.getOutputRecords()),
        new ShuffleReadMetrics(
            counts.getShuffleReadBytes(),
            counts.getShuffleRemoteBytes(),
            counts.getShuffleReadRecords(),
            TimeUnit.NANOSECONDS.toMillis(counts.getFetchWaitNanos())),
        new ShuffleWriteMetrics(counts.getShuffleWriteBytes(), counts.getShuffleWriteRecords()));
  }

  /** What was spilled is measured once, in its serialized form. */
  public long memoryBytesSpilled() {
    return diskBytesSpilled;
  }

  public TaskMetrics plus(TaskMetrics other) {
    return new TaskMetrics(
        executorRunTime + other.executorRunTime,
        jvmGCTime + other.jvmGCTime,
        resultSize + other.resultSize,
        diskBytesSpilled + other.diskBytesSpilled,
        inputMetrics.plus(other.inputMetrics),
        outputMetrics.plus(other.outputMetrics),
        shuffleReadMetrics.plus(other.shuffleReadMetrics),
        shuffleWriteMetrics.plus(other.shuffleWriteMetrics));
  }
}
