package dev.heddle.protocol.message;

import dev.heddle.protocol.wire.ChunkRequest;
import java.io.IOException;

/** A process's blocks, as it serves them to others. Thread-safe. */
public interface BlockSource {
  /**
   * The first {@code length} of {@code bytes}, which must not change afterwards.
   *
   * @param next the cursor of the following chunk, or negative after the last
   */
  record Reply(byte[] bytes, int length, long next) {}

  /** Throws if the block is not here. */
  Reply read(ChunkRequest request) throws IOException;

  /** Whether {@link #read} would only copy from memory, and so may run on a network thread. */
  default boolean isAtHand(ChunkRequest request) {
    return false;
  }
}
