package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/** What was written to a shuffle. The time is in nanoseconds. */
public class ShuffleWriteMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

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
}
