package dev.heddle.dataflow.storage;

import java.io.IOException;

/** Gives one segment at a time, by producer and then in the order written. */
public interface SegmentSource extends SliceSource {
  int NONE = -1;

  /** The producer of the segment that {@link #next} will give, or {@link #NONE}. */
  int nextProducer() throws IOException;

  /** Says that {@link #next} will soon be called. Does not block. */
  default void expectTurn() {}
}
