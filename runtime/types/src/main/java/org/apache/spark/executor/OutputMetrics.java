package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/** What was saved. */
public class OutputMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  OutputMetrics(Figures figures) {
    this.figures = figures;
  }

  public long bytesWritten() {
    return figures.get(Figure.OUTPUT_BYTES);
  }

  public long recordsWritten() {
    return figures.get(Figure.OUTPUT_RECORDS);
  }

  public void setBytesWritten(long amount) {
    figures.set(Figure.OUTPUT_BYTES, amount);
  }

  public void setRecordsWritten(long amount) {
    figures.set(Figure.OUTPUT_RECORDS, amount);
  }
}
