package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.Codec;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The chunks of a block on a peer. The next one is always on its way while this one is used. */
public final class RemoteBlock {
  private final Peers peers;
  private final String peer;
  private final BlockRequest first;
  private @Nullable CompletableFuture<Chunk> pending;

  /** Starts fetching at once. */
  public RemoteBlock(Peers peers, String peer, BlockRequest.Kind kind, long id, int partition) {
    this.peers = peers;
    this.peer = peer;
    this.first = new BlockRequest(kind, id, partition, 0);
    this.pending = peers.fetch(peer, first);
  }

  /** Gives null after the last chunk. */
  public @Nullable Chunk nextChunk() throws IOException {
    if (pending == null) {
      return null;
    }
    Chunk chunk = Chunk.await(pending, peer);
    pending = chunk.next() == Chunk.END ? null : peers.fetch(peer, first.at(chunk.next(), true));
    return chunk;
  }

  /** Gives the segments in the next chunk of a {@link SegmentStore}, or null after the last. */
  public @Nullable Slice nextSlice(Codec codec) throws IOException {
    Chunk chunk = nextChunk();
    return chunk == null ? null : chunk.segments(codec);
  }
}
