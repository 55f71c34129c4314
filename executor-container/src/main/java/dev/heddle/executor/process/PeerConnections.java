package dev.heddle.executor.process;

import dev.heddle.executor.task.BlockFetcher;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.transport.BlockClient;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection to each peer that the driver has named, opened at the first fetch. */
final class PeerConnections implements BlockFetcher {
  private final Map<Integer, Peer> peers = new ConcurrentHashMap<>();
  private final BitSet heardOf = new BitSet();
  private final BlockClient driver;
  private final Function<String, ManagedChannel> connector;

  /** The connector may block to look up a name, so only tasks call it. */
  PeerConnections(ManagedChannel driver, Function<String, ManagedChannel> connector) {
    this.driver = new BlockClient(driver);
    this.connector = connector;
  }

  /** Ignores a peer that is known or lost, since a stage's list of them may be old. */
  synchronized void add(dev.heddle.protocol.wire.Peer peer) {
    if (!heardOf.get(peer.getExecutorId())) {
      heardOf.set(peer.getExecutorId());
      peers.put(peer.getExecutorId(), new Peer(peer.getAddress()));
    }
  }

  /** Fails the fetches that wait for it, which a frozen peer would never answer. */
  synchronized void remove(int executorId) {
    heardOf.set(executorId);
    Peer peer = peers.remove(executorId);
    if (peer != null) {
      peer.close();
    }
  }

  @Override
  public CompletableFuture<Reply> fetch(int executorId, ChunkRequest request) {
    if (executorId == ExecutorIds.DRIVER) {
      return driver.fetch(request);
    }
    Peer peer = peers.get(executorId);
    return peer == null
        ? CompletableFuture.failedFuture(new IOException("the executor is gone"))
        : peer.client().fetch(request);
  }

  private final class Peer {
    private final String address;
    private final CompletableFuture<ManagedChannel> channel = new CompletableFuture<>();
    private @Nullable BlockClient client;

    Peer(String address) {
      this.address = address;
    }

    synchronized BlockClient client() {
      if (client == null) {
        channel.complete(connector.apply(address));
        client = new BlockClient(channel.join());
      }
      return client;
    }

    void close() {
      channel.thenAccept(ManagedChannel::shutdownNow);
    }
  }
}
