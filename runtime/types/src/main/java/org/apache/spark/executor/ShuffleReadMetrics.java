package org.apache.spark.executor;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.task.Figure;
import dev.heddle.types.task.Figures;

/** What was read from shuffles. A block is a segment, and none is fetched to disk. */
public class ShuffleReadMetrics implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Figures figures;

  ShuffleReadMetrics(Figures figures) {
    this.figures = figures;
  }

  public long totalBytesRead() {
    return figures.get(Figure.SHUFFLE_READ_BYTES);
  }

  public long remoteBytesRead() {
    return figures.get(Figure.SHUFFLE_REMOTE_BYTES);
  }

  public long localBytesRead() {
    return totalBytesRead() - remoteBytesRead();
  }

  public long remoteBytesReadToDisk() {
    return 0;
  }

  public long totalBlocksFetched() {
    return figures.get(Figure.SHUFFLE_READ_SEGMENTS);
  }

  public long remoteBlocksFetched() {
    return figures.get(Figure.SHUFFLE_REMOTE_SEGMENTS);
  }

  public long localBlocksFetched() {
    return totalBlocksFetched() - remoteBlocksFetched();
  }

  public long recordsRead() {
    return figures.get(Figure.SHUFFLE_READ_RECORDS);
  }

  public long fetchWaitTime() {
    return figures.get(Figure.FETCH_WAIT_MILLIS);
  }
}
