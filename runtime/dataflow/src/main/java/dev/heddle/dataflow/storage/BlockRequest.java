package dev.heddle.dataflow.storage;

/**
 * Asks for one chunk of a block. The server keeps no state between requests, and a reader asks for
 * one chunk ahead, which is all the flow control that is needed.
 *
 * @param cursor zero at first, and then what the last chunk gave
 * @param allowance the most bytes of segments that the reader can hold before their turn
 * @param due whether it is the turn of the producer at the cursor, whose segments may then fill a
 *     chunk whatever the allowance
 */
public record BlockRequest(
    Kind kind, long id, SegmentRange range, long cursor, int allowance, boolean due) {
  /** What the id names. */
  public enum Kind {
    SHUFFLE,
    CACHE
  }

  /** For a reader that takes the chunks as they come. */
  public BlockRequest(Kind kind, long id, int partition, long cursor) {
    this(kind, id, SegmentRange.of(partition), cursor, Chunk.TARGET_BYTES, true);
  }

  /** The partition asked for. Only a request for a shuffle can have several. */
  public int partition() {
    return range.firstPartition();
  }

  public BlockRequest at(long next, boolean nextIsDue) {
    return new BlockRequest(kind, id, range, next, allowance, nextIsDue);
  }
}
