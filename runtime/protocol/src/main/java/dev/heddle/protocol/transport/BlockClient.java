package dev.heddle.protocol.transport;

import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Fetches chunks from one peer's {@link BlockService}, for all tasks at once. Thread-safe. */
public final class BlockClient {
  private final Channel channel;
  private @Nullable Stream stream;

  public BlockClient(Channel channel) {
    this.channel = channel;
  }

  /** Does not block. A stream that has broken fails its fetches, and the next opens a new one. */
  public synchronized CompletableFuture<Reply> fetch(ChunkRequest request) {
    if (stream == null || stream.failure != null) {
      stream = new Stream();
    }
    return stream.send(request);
  }

  /** Its callbacks take no lock, since gRPC may run them inside a send. */
  private final class Stream implements StreamObserver<Reply> {
    private final Queue<CompletableFuture<Reply>> awaited = new ConcurrentLinkedQueue<>();
    private final StreamObserver<ChunkRequest> requests;
    private volatile @Nullable Throwable failure;

    Stream() {
      requests =
          ClientCalls.asyncBidiStreamingCall(
              channel.newCall(BlockService.FETCH, CallOptions.DEFAULT), this);
    }

    CompletableFuture<Reply> send(ChunkRequest request) {
      CompletableFuture<Reply> reply = new CompletableFuture<>();
      awaited.add(reply);
      Throwable broken = failure;
      if (broken == null) {
        requests.onNext(request);
      } else {
        reply.completeExceptionally(broken);
      }
      return reply;
    }

    @Override
    public void onNext(Reply reply) {
      if (reply.next() == BlockService.REFUSED) {
        String reason = new String(reply.bytes(), StandardCharsets.UTF_8);
        awaited.remove().completeExceptionally(new IOException(reason));
      } else {
        awaited.remove().complete(reply);
      }
    }

    @Override
    public void onError(Throwable cause) {
      failure = cause;
      for (CompletableFuture<Reply> reply : awaited) {
        reply.completeExceptionally(cause);
      }
    }

    @Override
    public void onCompleted() {
      onError(new IOException("The peer closed the stream"));
    }
  }
}
