package dev.heddle.protocol.transport;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.ControlGrpc;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Frame;
import io.grpc.Channel;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.CallStreamObserver;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.ArrayDeque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of the stream between the driver and an executor. Large messages go in frames, no
 * faster than the connection takes them.
 */
public final class ControlStream<M extends MessageLite> implements Link<M> {
  private static final int FRAME_BYTES = 1 << 20;

  private final ArrayDeque<Frame> unsent = new ArrayDeque<>();
  private @Nullable CallStreamObserver<Frame> stream;

  private ControlStream() {}

  /**
   * The driver's service.
   *
   * @param acceptor given the link to a new executor, returns what receives its messages
   */
  public static ServerServiceDefinition service(
      Function<Link<DriverMessage>, Link<ExecutorMessage>> acceptor) {
    return new ControlGrpc.ControlImplBase() {
      @Override
      public StreamObserver<Frame> connect(StreamObserver<Frame> replies) {
        ControlStream<DriverMessage> toExecutor = new ControlStream<>();
        ServerCallStreamObserver<Frame> call = (ServerCallStreamObserver<Frame>) replies;
        // Without a handler, a send that races with the executor's death would throw.
        call.setOnCancelHandler(toExecutor::detach);
        toExecutor.attach(call);
        return new Receiver<>(ExecutorMessage.parser(), acceptor.apply(toExecutor), toExecutor);
      }
    }.bindService();
  }

  /** Opens an executor's stream to the driver. */
  public static Link<ExecutorMessage> connect(Channel channel, Link<DriverMessage> receiver) {
    ControlStream<ExecutorMessage> toDriver = new ControlStream<>();
    ControlGrpc.newStub(channel)
        .connect(new Receiver<>(DriverMessage.parser(), receiver, toDriver));
    return toDriver;
  }

  private synchronized void attach(CallStreamObserver<Frame> call) {
    stream = call;
    call.setOnReadyHandler(this::drain);
  }

  private synchronized void detach() {
    stream = null;
    unsent.clear();
  }

  @Override
  public void send(M message) {
    ByteString data = message.toByteString();
    synchronized (this) {
      if (stream == null) {
        return;
      }
      int start = 0;
      do {
        int end = start + Math.min(FRAME_BYTES, data.size() - start);
        unsent.add(
            Frame.newBuilder()
                .setData(data.substring(start, end))
                .setMore(end < data.size())
                .build());
        start = end;
      } while (start < data.size());
      drain();
    }
  }

  private synchronized void drain() {
    while (stream != null && !unsent.isEmpty() && stream.isReady()) {
      stream.onNext(unsent.remove());
    }
  }

  @Override
  public synchronized void close(boolean orderly, String reason) {
    CallStreamObserver<Frame> call = stream;
    detach();
    if (call != null && orderly) {
      call.onCompleted();
    } else if (call != null) {
      call.onError(Status.ABORTED.withDescription(reason).asException());
    }
  }

  /** Joins frames into messages. */
  private static final class Receiver<M> implements ClientResponseObserver<Frame, Frame> {
    private final Parser<M> parser;
    private final Link<M> target;
    private final ControlStream<?> sender;
    private ByteString received = ByteString.EMPTY;

    Receiver(Parser<M> parser, Link<M> target, ControlStream<?> sender) {
      this.parser = parser;
      this.target = target;
      this.sender = sender;
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<Frame> call) {
      sender.attach(call);
    }

    @Override
    public void onNext(Frame frame) {
      received = received.concat(frame.getData());
      if (!frame.getMore()) {
        M message;
        try {
          message = parser.parseFrom(received);
        } catch (InvalidProtocolBufferException | OutOfMemoryError e) {
          String reason = "Cannot read a message of " + received.size() + " bytes: " + e;
          sender.close(false, reason);
          target.close(false, reason);
          return;
        } finally {
          received = ByteString.EMPTY;
        }
        target.send(message);
      }
    }

    @Override
    public void onError(Throwable failure) {
      sender.detach();
      target.close(false, "The connection broke: " + failure.getMessage());
    }

    @Override
    public void onCompleted() {
      sender.close(true, "");
      target.close(true, "The connection was closed");
    }
  }
}
