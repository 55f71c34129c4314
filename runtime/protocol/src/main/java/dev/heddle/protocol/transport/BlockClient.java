package dev.heddle.protocol.transport;

import com.google.common.base.Suppliers;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches chunks from one peer's {@link BlockService}, for all tasks at once. It connects at the
 * first fetch, and disconnects when idle. If the connection breaks it asks again for all that it
 * awaits, which is safe because a request changes nothing. Thread-safe: all state belongs to the
 * network thread of its connections.
 */
public final class BlockClient {
  /**
   * How patient a client is.
   *
   * @param retries how often in a row to reconnect without getting a reply
   * @param timeout for a peer to answer a ping, and for an idle connection to be used again
   */
  public record Policy(int retries, Duration retryWait, Duration timeout) {
    public static Policy of(Settings settings) {
      return new Policy(
          settings.get(TransferSettings.FETCH_RETRIES),
          settings.get(TransferSettings.FETCH_RETRY_WAIT),
          settings
              .find(TransferSettings.CONNECTION_TIMEOUT)
              .filter(timeout -> !timeout.isZero())
              .orElse(settings.get(SchedulerSettings.NETWORK_TIMEOUT)));
    }
  }

  private record Fetch(ChunkRequest request, CompletableFuture<Reply> reply) {}

  private final Transport transport;
  private final Supplier<InetSocketAddress> address;
  private final ApplicationSecret secret;
  private final Policy policy;
  private final EventLoop thread;

  /** The unanswered fetches. While there is no connection, they wait for a scheduled retry. */
  private final Queue<Fetch> awaited = new ArrayDeque<>();

  private @Nullable Connection connection;
  private int retried;
  private @Nullable IOException closedBy;

  public BlockClient(Transport transport, String address, ApplicationSecret secret, Policy policy) {
    this.transport = transport;
    this.address = Suppliers.memoize(() -> Transport.lookUp(address));
    this.secret = secret;
    this.policy = policy;
    this.thread = transport.nextThread();
  }

  /** Blocks only to look up the peer's name. A peer's refusal fails the future with no retry. */
  public CompletableFuture<Reply> fetch(ChunkRequest request) {
    Objects.requireNonNull(address.get());
    Fetch fetch = new Fetch(request, new CompletableFuture<>());
    thread.execute(() -> start(fetch));
    return fetch.reply();
  }

  /** Fails all pending and later fetches, which a frozen peer would never answer. */
  public void close(String reason) {
    thread.execute(
        () -> {
          closedBy = new IOException(reason);
          disconnect();
          failAll(closedBy);
        });
  }

  private void start(Fetch fetch) {
    awaited.add(fetch);
    if (closedBy != null) {
      failAll(closedBy);
    } else if (connection != null) {
      connection.send(fetch);
    } else if (awaited.size() == 1) {
      connect();
    }
  }

  private void connect() {
    if (closedBy == null) {
      connection = new Connection();
      awaited.forEach(connection::send);
    }
  }

  private void disconnect() {
    if (connection != null) {
      connection.idleCheck.cancel(false);
      connection.channel.shutdownNow();
      connection = null;
    }
  }

  private void handleBreak(Throwable cause) {
    disconnect();
    if (!awaited.isEmpty() && retried < policy.retries()) {
      retried++;
      thread.schedule(this::connect, policy.retryWait().toNanos(), TimeUnit.NANOSECONDS);
    } else {
      retried = 0;
      failAll(cause);
    }
  }

  private void failAll(Throwable cause) {
    while (!awaited.isEmpty()) {
      awaited.remove().reply().completeExceptionally(cause);
    }
  }

  private final class Connection implements StreamObserver<Parcel> {
    final ManagedChannel channel =
        transport.connect(address.get(), secret, policy.timeout(), thread);
    final Future<?> idleCheck;
    private final StreamObserver<ChunkRequest> requests;
    private boolean used;

    Connection() {
      requests =
          ClientCalls.asyncBidiStreamingCall(
              channel.newCall(BlockService.FETCH, CallOptions.DEFAULT), this);
      long period = policy.timeout().toNanos();
      idleCheck =
          thread.scheduleWithFixedDelay(this::closeIfIdle, period, period, TimeUnit.NANOSECONDS);
    }

    void send(Fetch fetch) {
      used = true;
      requests.onNext(fetch.request());
    }

    private void closeIfIdle() {
      if (!used && awaited.isEmpty()) {
        disconnect();
      }
      used = false;
    }

    @Override
    public void onNext(Parcel parcel) {
      if (connection != this) {
        return;
      }
      retried = 0;
      Reply reply = parcel.reply();
      if (reply.next() == BlockService.REFUSED) {
        String reason = new String(reply.bytes(), StandardCharsets.UTF_8);
        awaited.remove().reply().completeExceptionally(new IOException(reason));
      } else {
        awaited.remove().reply().complete(reply);
      }
    }

    /** gRPC may call it inside a send, or on the thread that closes the transport. */
    @Override
    public void onError(Throwable cause) {
      thread.execute(
          () -> {
            if (connection == this) {
              handleBreak(cause);
            }
          });
    }

    @Override
    public void onCompleted() {
      onError(new IOException("The peer closed the stream"));
    }
  }
}
