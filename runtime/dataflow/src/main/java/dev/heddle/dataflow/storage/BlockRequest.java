package dev.heddle.dataflow.storage;

/**
 * Asks for one chunk of a block. The server keeps no state between requests, and a reader asks for
 * one chunk ahead, which is all the flow control that is needed.
 *
 * @param cursor zero at first, and then what the last chunk gave
 */
public record BlockRequest(Kind kind, long id, int partition, long cursor) {
  /** What the id names. */
  public enum Kind {
    SHUFFLE,
    CACHE,
    BROADCAST
  }

  BlockRequest at(long next) {
    return new BlockRequest(kind, id, partition, next);
  }
}
