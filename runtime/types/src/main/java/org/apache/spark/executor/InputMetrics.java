package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/** What was read from files. */
public class InputMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  InputMetrics(Figures figures) {
    this.figures = figures;
  }

  public long bytesRead() {
    return figures.get(Figure.INPUT_BYTES);
  }

  public long recordsRead() {
    return figures.get(Figure.INPUT_RECORDS);
  }
}
