package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/**
 * What a task or a stage did. CPU times are in nanoseconds, other times in milliseconds, and sizes
 * in bytes. What was spilled is measured once, in its serialized form.
 */
public class TaskMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  public TaskMetrics(Figures figures) {
    this.figures = figures;
  }

  public long executorRunTime() {
    return figures.get(Figure.RUN_MILLIS);
  }

  public long executorCpuTime() {
    return figures.get(Figure.CPU_NANOS);
  }

  public long executorDeserializeTime() {
    return figures.get(Figure.DECODE_MILLIS);
  }

  public long executorDeserializeCpuTime() {
    return figures.get(Figure.DECODE_CPU_NANOS);
  }

  public long resultSize() {
    return figures.get(Figure.RESULT_BYTES);
  }

  public long resultSerializationTime() {
    return figures.get(Figure.RESULT_MILLIS);
  }

  public long jvmGCTime() {
    return figures.get(Figure.GC_MILLIS);
  }

  public long memoryBytesSpilled() {
    return figures.get(Figure.SPILLED_BYTES);
  }

  public long diskBytesSpilled() {
    return figures.get(Figure.SPILLED_BYTES);
  }

  public long peakExecutionMemory() {
    return figures.get(Figure.PEAK_MEMORY_BYTES);
  }

  public long peakOnHeapExecutionMemory() {
    return figures.get(Figure.PEAK_MEMORY_BYTES);
  }

  public long peakOffHeapExecutionMemory() {
    return 0;
  }

  public InputMetrics inputMetrics() {
    return new InputMetrics(figures);
  }

  public OutputMetrics outputMetrics() {
    return new OutputMetrics(figures);
  }

  public ShuffleReadMetrics shuffleReadMetrics() {
    return new ShuffleReadMetrics(figures);
  }

  public TempShuffleReadMetrics createTempShuffleReadMetrics() {
    return new TempShuffleReadMetrics();
  }

  public ShuffleWriteMetrics shuffleWriteMetrics() {
    return new ShuffleWriteMetrics(figures);
  }
}
