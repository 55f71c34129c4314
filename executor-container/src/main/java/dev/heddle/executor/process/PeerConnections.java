package dev.heddle.executor.process;

import dev.heddle.executor.task.BlockFetcher;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.transport.BlockClient;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.Peer;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A client for each process that the driver has named, and for the driver itself. */
final class PeerConnections implements BlockFetcher {
  private static final String GONE = "the executor is gone";

  private final BitSet heardOf = new BitSet();
  private final Map<Integer, BlockClient> peers = new ConcurrentHashMap<>();
  private final Function<String, BlockClient> clientOfAddress;

  PeerConnections(String driverAddress, Function<String, BlockClient> clientOfAddress) {
    this.clientOfAddress = clientOfAddress;
    peers.put(ExecutorIds.DRIVER, clientOfAddress.apply(driverAddress));
  }

  /** Ignores a peer that is known or lost, since a stage's list of them may be old. */
  synchronized void add(Peer peer) {
    if (!heardOf.get(peer.getExecutorId())) {
      heardOf.set(peer.getExecutorId());
      peers.put(peer.getExecutorId(), clientOfAddress.apply(peer.getAddress()));
    }
  }

  /** Forgets a lost peer and fails its pending fetches, which a frozen peer would never answer. */
  synchronized void remove(int executorId) {
    heardOf.set(executorId);
    BlockClient peer = peers.remove(executorId);
    if (peer != null) {
      peer.close(GONE);
    }
  }

  @Override
  public CompletableFuture<Reply> fetch(int executorId, ChunkRequest request) {
    BlockClient peer = peers.get(executorId);
    return peer == null
        ? CompletableFuture.failedFuture(new IOException(GONE))
        : peer.fetch(request);
  }
}
