package dev.heddle.protocol.message;

import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;

/** Names a block of the driver's that many executors need: a broadcast, a file or a stage. */
public record SharedBlock(BlockKind kind, long id) {
  /** Asks for the piece at a cursor, which is the same piece whoever serves it. */
  public ChunkRequest request(long cursor) {
    return ChunkRequest.newBuilder().setKind(kind).setId(id).setCursor(cursor).build();
  }
}
