package dev.heddle.dataflow.context;

import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;
import java.util.concurrent.TimeUnit;

/** What a running task has done so far. As on Spark, its times come only when it has ended. */
final class LiveFigures implements Figures {
  private static final long serialVersionUID = 1L;

  private final transient TaskMetrics counted;
  private final transient TaskMemory memory;

  LiveFigures(TaskMetrics counted, TaskMemory memory) {
    this.counted = counted;
    this.memory = memory;
  }

  @Override
  public long get(Figure figure) {
    return switch (figure) {
      case RUN_MILLIS,
          CPU_NANOS,
          DECODE_MILLIS,
          DECODE_CPU_NANOS,
          RESULT_BYTES,
          RESULT_MILLIS,
          GC_MILLIS ->
          0;
      case SPILLED_BYTES -> counted.spilledBytes;
      case SPILLED_MEMORY_BYTES -> counted.spilledMemoryBytes;
      case PEAK_MEMORY_BYTES -> Math.max(memory.peak(), counted.reportedPeakBytes);
      case INPUT_BYTES -> counted.inputBytes;
      case INPUT_RECORDS -> counted.inputRecords;
      case OUTPUT_BYTES -> counted.outputBytes;
      case OUTPUT_RECORDS -> counted.outputRecords;
      case SHUFFLE_READ_BYTES -> counted.shuffleReadBytes;
      case SHUFFLE_REMOTE_BYTES -> counted.shuffleRemoteBytes;
      case SHUFFLE_READ_SEGMENTS -> counted.shuffleReadSegments;
      case SHUFFLE_REMOTE_SEGMENTS -> counted.shuffleRemoteSegments;
      case SHUFFLE_READ_RECORDS -> counted.shuffleReadRecords;
      case FETCH_WAIT_MILLIS -> TimeUnit.NANOSECONDS.toMillis(counted.fetchWaitNanos);
      case SHUFFLE_WRITE_BYTES -> counted.shuffleWriteBytes;
      case SHUFFLE_WRITE_RECORDS -> counted.shuffleWriteRecords;
      case SHUFFLE_WRITE_NANOS -> counted.shuffleWriteNanos;
    };
  }

  @Override
  public void add(Figure figure, long amount) {
    switch (figure) {
      case SPILLED_BYTES -> counted.spilledBytes += amount;
      case SPILLED_MEMORY_BYTES -> counted.spilledMemoryBytes += amount;
      case PEAK_MEMORY_BYTES -> counted.reportedPeakBytes += amount;
      case INPUT_BYTES -> counted.inputBytes += amount;
      case INPUT_RECORDS -> counted.inputRecords += amount;
      case OUTPUT_BYTES -> counted.outputBytes += amount;
      case OUTPUT_RECORDS -> counted.outputRecords += amount;
      case SHUFFLE_WRITE_BYTES -> counted.shuffleWriteBytes += amount;
      case SHUFFLE_WRITE_RECORDS -> counted.shuffleWriteRecords += amount;
      case SHUFFLE_WRITE_NANOS -> counted.shuffleWriteNanos += amount;
      default -> throw new UnsupportedOperationException("Only Heddle measures a task's " + figure);
    }
  }

  private Object writeReplace() {
    return Figures.of(this::get);
  }
}
