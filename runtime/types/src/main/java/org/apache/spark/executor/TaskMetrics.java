package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Accumulator;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;
import java.util.List;
import java.util.function.Supplier;
import scala.Function1;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.ArrayBuffer$;
import scala.collection.mutable.Buffer;

/**
 * What a task or a stage did. CPU times are in nanoseconds, other times in milliseconds, and sizes
 * in bytes.
 */
public class TaskMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  private final transient Supplier<List<Accumulator>> accumulators;

  public TaskMetrics(Figures figures) {
    this(figures, List::of);
  }

  /** The accumulators are a task's own copies. */
  public TaskMetrics(Figures figures, Supplier<List<Accumulator>> accumulators) {
    this.figures = figures;
    this.accumulators = accumulators;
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
    return figures.get(Figure.SPILLED_MEMORY_BYTES);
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

  public void incMemoryBytesSpilled(long amount) {
    figures.add(Figure.SPILLED_MEMORY_BYTES, amount);
  }

  public void incDiskBytesSpilled(long amount) {
    figures.add(Figure.SPILLED_BYTES, amount);
  }

  public void incPeakExecutionMemory(long amount) {
    figures.add(Figure.PEAK_MEMORY_BYTES, amount);
  }

  /** Early releases of Spark 3.5 call this in place of {@link #withExternalAccums}. */
  public Buffer<Accumulator> externalAccums() {
    return withExternalAccums(all -> all);
  }

  public <T> T withExternalAccums(Function1<ArrayBuffer<Accumulator>, T> reader) {
    return reader.apply(
        ScalaCollections.build(ArrayBuffer$.MODULE$.newBuilder(), accumulators.get()));
  }
}
