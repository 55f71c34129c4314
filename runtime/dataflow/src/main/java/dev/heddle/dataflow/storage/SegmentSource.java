package dev.heddle.dataflow.storage;

import java.io.IOException;

/** Gives segments of one producer at a time, by producer, partition and order of writing. */
public interface SegmentSource extends SliceSource {
  int NONE = -1;

  /** The producer of the segment that {@link #next} will give, or {@link #NONE}. */
  int nextProducer() throws IOException;

  /** Says that {@link #next} will soon be called. Does not block. */
  default void expectTurn() {}
}
