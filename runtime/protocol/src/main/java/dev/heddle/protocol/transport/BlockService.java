package dev.heddle.protocol.transport;

import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;

/**
 * Serves chunks over one long-lived stream a peer. Replies come in the order of the requests, and
 * the next is read only when the last is on the wire, so a slow peer holds about one chunk.
 */
public final class BlockService implements StreamObserver<ChunkRequest> {
  /** In place of a cursor: the reply's bytes say why there is no chunk. */
  static final long REFUSED = Long.MIN_VALUE;

  static final MethodDescriptor<ChunkRequest, Reply> FETCH =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(ChunkRequest.getDefaultInstance()), new ReplyMarshaller())
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("heddle.Blocks/Fetch")
          .build();

  /** Small replies share a write, up to this much. */
  private static final int UNSENT_BYTES = 512 << 10;

  private final ServerCallStreamObserver<Reply> replies;
  private final BlockSource source;
  private final Executor readers;
  private boolean awaitingRoom;
  private boolean ended;

  private BlockService(
      ServerCallStreamObserver<Reply> replies, BlockSource source, Executor readers) {
    this.replies = replies;
    this.source = source;
    this.readers = readers;
    replies.disableAutoRequest();
    replies.setOnReadyThreshold(UNSENT_BYTES);
    replies.setOnReadyHandler(this::takeNextRequest);
    replies.setOnCancelHandler(this::end);
    replies.request(1);
  }

  /**
   * A cached partition may have to be serialized first, which the readers do. Any other chunk is a
   * megabyte from memory or disk, and is served on the network thread.
   */
  public static ServerServiceDefinition of(BlockSource source, Executor readers) {
    return ServerServiceDefinition.builder("heddle.Blocks")
        .addMethod(
            FETCH,
            ServerCalls.asyncBidiStreamingCall(
                replies ->
                    new BlockService((ServerCallStreamObserver<Reply>) replies, source, readers)))
        .build();
  }

  @Override
  public void onNext(ChunkRequest request) {
    if (request.getKind() == BlockKind.CACHE) {
      readers.execute(() -> reply(read(request)));
    } else {
      reply(read(request));
    }
  }

  private Reply read(ChunkRequest request) {
    try {
      return source.read(request);
    } catch (IOException | RuntimeException | LinkageError | StackOverflowError e) {
      byte[] reason = e.toString().getBytes(StandardCharsets.UTF_8);
      return new Reply(reason, reason.length, REFUSED);
    }
  }

  private synchronized void reply(Reply reply) {
    if (!ended) {
      replies.onNext(reply);
      awaitingRoom = true;
      takeNextRequest();
    }
  }

  private synchronized void takeNextRequest() {
    if (awaitingRoom && replies.isReady()) {
      awaitingRoom = false;
      replies.request(1);
    }
  }

  private synchronized void end() {
    ended = true;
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
