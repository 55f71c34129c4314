package dev.heddle.dataflow.storage;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The other processes of the application, as an executor's tasks see them. Thread-safe. */
public interface Peers {
  /** The name of the driver. */
  String DRIVER = "driver";

  /** Does not block. The future fails if the peer is gone or lacks the block. */
  CompletableFuture<Chunk> fetch(String peer, BlockRequest request);

  /** Waits for the pages of a broadcast, whose total size is {@code bytes}. */
  List<byte[]> fetchBroadcast(long id, long bytes) throws IOException, InterruptedException;

  /**
   * Asks the driver whether this task is the one attempt that may commit its partition.
   *
   * @param replaceable whether a later commit would replace this one whole, as a rollback needs
   */
  CompletableFuture<Boolean> mayCommit(long taskId, boolean replaceable);

  /** Has the driver answer the question of a {@code PlacementCheck}. */
  CompletableFuture<List<String>> judgeKeys(long taskId, byte[] question);

  /** Completes once other executors have copied a partition cached here, or have failed to. */
  CompletableFuture<?> replicate(long taskId, int node, int partition, int copies);

  /** What a task of a barrier stage can ask for. */
  enum Meeting {
    BARRIER,
    ALL_GATHER,
    ADDRESSES
  }

  /** Gives a string for each partition, or none at a plain barrier. */
  CompletableFuture<List<String>> meet(long taskId, Meeting meeting, String message);
}
