package dev.heddle.protocol.transport;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.packing.Packer;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.Grpc;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves a process's blocks, over one stream for each peer. Replies come in the order of the
 * requests, and the next is read only when the last is on the wire. So a slow peer holds one chunk,
 * and all peers together no more than a budget. A read that hangs ends its stream, since the
 * connection's pings would never show it.
 */
public final class BlockService {
  /** In place of a cursor: the reply's bytes say why there is no chunk. */
  static final long REFUSED = Long.MIN_VALUE;

  static final MethodDescriptor<ChunkRequest, Parcel> FETCH =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(ChunkRequest.getDefaultInstance()), Parcel.MARSHALLER)
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("heddle.Blocks/Fetch")
          .build();

  /** The send budget: a sixth of the smallest memory overhead, which holds the direct buffers. */
  static final long UNSENT_BYTES = 64 << 20;

  /** A stream's unsent bytes are not counted up to this many, so small replies share a write. */
  private static final int UNCOUNTED_BYTES = 32 << 10;

  private final BlockSource source;
  private final @Nullable Packer packer;
  private final Duration timeout;
  private final SendBudget budget = new SendBudget(UNSENT_BYTES);

  /** Threads that read blocks. The budget bounds how many serve live streams; idle ones end. */
  private final Executor readers =
      Executors.newCachedThreadPool(work -> Daemons.of("heddle-block-reader", work));

  public BlockService(BlockSource source, Settings settings) {
    this.source = source;
    this.packer = settings.get(TransferSettings.COMPRESS_TRANSFERS) ? Packer.of(settings) : null;
    this.timeout = BlockClient.Policy.of(settings).timeout();
  }

  public ServerServiceDefinition definition() {
    return ServerServiceDefinition.builder("heddle.Blocks")
        .addMethod(
            FETCH,
            (call, headers) ->
                ServerCalls.<ChunkRequest, Parcel>asyncBidiStreamingCall(
                        replies ->
                            new PeerStream(
                                (ServerCallStreamObserver<Parcel>) replies,
                                isFromThisHost(call) ? null : packer))
                    .startCall(call, headers))
        .build();
  }

  private static boolean isFromThisHost(ServerCall<?, ?> call) {
    return call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)
            instanceof InetSocketAddress peer
        && call.getAttributes().get(Grpc.TRANSPORT_ATTR_LOCAL_ADDR) instanceof InetSocketAddress own
        && (peer.getAddress().isLoopbackAddress() || peer.getAddress().equals(own.getAddress()));
  }

  /** Turns any error into a refusal, since serializing a cached partition runs program code. */
  private Reply read(ChunkRequest request) {
    try {
      return source.read(request);
    } catch (Throwable e) {
      byte[] reason = e.toString().getBytes(StandardCharsets.UTF_8);
      return new Reply(reason, reason.length, REFUSED);
    }
  }

  private final class PeerStream implements StreamObserver<ChunkRequest> {
    private final ServerCallStreamObserver<Parcel> replies;
    private final @Nullable Packer packing;

    /** The bytes of the send budget that this stream holds. */
    private long held;

    private boolean awaitingRoom;
    private boolean ended;

    PeerStream(ServerCallStreamObserver<Parcel> replies, @Nullable Packer packing) {
      this.replies = replies;
      this.packing = packing;
      replies.disableAutoRequest();
      replies.setOnReadyThreshold(UNCOUNTED_BYTES);
      replies.setOnReadyHandler(this::takeNextRequest);
      replies.setOnCancelHandler(this::end);
      // gRPC closes the call, and does not cancel it, when a send runs out of memory.
      replies.setOnCloseHandler(this::end);
      replies.request(1);
    }

    @Override
    public void onNext(ChunkRequest request) {
      CompletableFuture<@Nullable Void> served = new CompletableFuture<>();
      Runnable onReader = () -> readers.execute(() -> serve(request, served));
      boolean hasRoom = budget.take(onReader);
      if (hasRoom && source.isAtHand(request)) {
        serve(request, served);
        return;
      }
      served.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> giveUp());
      if (hasRoom) {
        onReader.run();
      }
    }

    private void serve(ChunkRequest request, CompletableFuture<@Nullable Void> served) {
      Reply reply = adoptRoom() ? read(request) : null;
      served.complete(null);
      synchronized (this) {
        if (reply != null && !ended) {
          hold(reply.length());
          replies.onNext(new Parcel(reply, packing));
          awaitingRoom = true;
          takeNextRequest();
        }
      }
    }

    /** Makes this stream the holder of the room just taken. False if the stream has ended. */
    private synchronized boolean adoptRoom() {
      held = SendBudget.USUAL_CHUNK_BYTES;
      if (ended) {
        hold(0);
      }
      return !ended;
    }

    private synchronized @Nullable Void giveUp() {
      if (!ended) {
        end();
        String reason = "A read has not ended after " + timeout.toMillis() + " ms";
        replies.onError(Status.DEADLINE_EXCEEDED.withDescription(reason).asException());
      }
      return null;
    }

    private void hold(long bytes) {
      budget.add(bytes - held);
      held = bytes;
    }

    private synchronized void takeNextRequest() {
      if (awaitingRoom && replies.isReady()) {
        awaitingRoom = false;
        hold(0);
        replies.request(1);
      }
    }

    private synchronized void end() {
      ended = true;
      hold(0);
    }

    @Override
    public void onError(Throwable failure) {
      end();
    }

    @Override
    public synchronized void onCompleted() {
      end();
      replies.onCompleted();
    }
  }
}
