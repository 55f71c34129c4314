package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/** What was read from files. */
public class InputMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  public InputMetrics() {
    this(Figures.zeros());
  }

  InputMetrics(Figures figures) {
    this.figures = figures;
  }

  public long bytesRead() {
    return figures.get(Figure.INPUT_BYTES);
  }

  public long recordsRead() {
    return figures.get(Figure.INPUT_RECORDS);
  }

  public void incBytesRead(long amount) {
    figures.add(Figure.INPUT_BYTES, amount);
  }

  public void setBytesRead(long amount) {
    figures.set(Figure.INPUT_BYTES, amount);
  }

  public void incRecordsRead(long amount) {
    figures.add(Figure.INPUT_RECORDS, amount);
  }

  public void setRecordsRead(long amount) {
    figures.set(Figure.INPUT_RECORDS, amount);
  }
}
