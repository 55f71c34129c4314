package dev.heddle.executor.task;

import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.ChunkRequest;
import java.util.concurrent.CompletableFuture;

/** Reaches the blocks of the driver and of other executors. Thread-safe. */
public interface BlockFetcher {
  /** Does not wait for the reply. The future fails if the peer is gone or lacks the block. */
  CompletableFuture<Reply> fetch(int executorId, ChunkRequest request);
}
