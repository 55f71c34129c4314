package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;

/** What was written to a shuffle. The time is in nanoseconds. */
public class ShuffleWriteMetrics implements ShuffleWriteMetricsReporter, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  public ShuffleWriteMetrics() {
    this(Figures.zeros());
  }

  ShuffleWriteMetrics(Figures figures) {
    this.figures = figures;
  }

  public long bytesWritten() {
    return figures.get(Figure.SHUFFLE_WRITE_BYTES);
  }

  public long recordsWritten() {
    return figures.get(Figure.SHUFFLE_WRITE_RECORDS);
  }

  public long writeTime() {
    return figures.get(Figure.SHUFFLE_WRITE_NANOS);
  }

  @Override
  public void incBytesWritten(long amount) {
    figures.add(Figure.SHUFFLE_WRITE_BYTES, amount);
  }

  @Override
  public void incRecordsWritten(long amount) {
    figures.add(Figure.SHUFFLE_WRITE_RECORDS, amount);
  }

  @Override
  public void incWriteTime(long amount) {
    figures.add(Figure.SHUFFLE_WRITE_NANOS, amount);
  }

  @Override
  public void decBytesWritten(long amount) {
    figures.add(Figure.SHUFFLE_WRITE_BYTES, -amount);
  }

  @Override
  public void decRecordsWritten(long amount) {
    figures.add(Figure.SHUFFLE_WRITE_RECORDS, -amount);
  }
}
