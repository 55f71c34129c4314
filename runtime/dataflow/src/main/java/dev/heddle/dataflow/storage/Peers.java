package dev.heddle.dataflow.storage;

import java.util.concurrent.CompletableFuture;

/** The other processes of the application, as an executor's tasks see them. Thread-safe. */
public interface Peers {
  /** The name under which the driver serves broadcasts. */
  String DRIVER = "driver";

  /** Does not block. The future fails if the peer is gone or lacks the block. */
  CompletableFuture<Chunk> fetch(String peer, BlockRequest request);

  /** Asks the driver whether this task is the one attempt that may commit its partition. */
  CompletableFuture<Boolean> mayCommit(long taskId);
}
