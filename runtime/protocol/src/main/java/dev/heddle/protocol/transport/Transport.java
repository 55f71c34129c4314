package dev.heddle.protocol.transport;

import com.google.common.net.HostAndPort;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.security.TlsIdentity;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.NettySslContextChannelCredentials;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Network traffic, on a few threads. Callbacks run on those threads, which saves a hand-off for
 * each message, so they must not block.
 */
public final class Transport implements AutoCloseable {
  /** A fixed window spares the pings with which gRPC would tune it. */
  private static final int WINDOW_BYTES = 4 << 20;

  private final EventLoopGroup loop;
  private final Queue<ManagedChannel> channels = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Duration silence;

  public Transport(String threadName) {
    this(threadName, 1, Duration.ofMinutes(10));
  }

  /** Its servers drop a peer that leaves a ping unanswered for {@code silence}. */
  public Transport(String threadName, int threads, Duration silence) {
    this.silence = silence;
    loop =
        new MultiThreadIoEventLoopGroup(
            threads, new DefaultThreadFactory(threadName, true), NioIoHandler.newFactory());
  }

  /** Runs work on one of the network threads, which are given out in turn. */
  public ScheduledExecutorService thread() {
    return nextThread();
  }

  EventLoop nextThread() {
    return loop.next();
  }

  /**
   * Where a server listens.
   *
   * @param host null for every interface
   * @param port zero for any
   * @param retries how many following ports to try if it is taken
   */
  public record Binding(@Nullable String host, int port, int retries) {}

  /** Starts a server that admits only calls with the secret, and returns its port. */
  public int serve(Binding binding, ApplicationSecret secret, ServerServiceDefinition... services)
      throws IOException {
    String host = binding.host();
    int last = binding.port() == 0 ? 0 : Math.min(65535, binding.port() + binding.retries());
    for (int port = binding.port(); ; port++) {
      InetSocketAddress address =
          host == null ? new InetSocketAddress(port) : new InetSocketAddress(host, port);
      try {
        return serve(address, secret, services);
      } catch (IOException e) {
        if (port == last) {
          throw e;
        }
      }
    }
  }

  private int serve(
      InetSocketAddress address, ApplicationSecret secret, ServerServiceDefinition[] services)
      throws IOException {
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(address)
            .channelType(NioServerSocketChannel.class)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .directExecutor()
            .flowControlWindow(WINDOW_BYTES)
            .permitKeepAliveTime(1, TimeUnit.SECONDS)
            // Notices a peer whose node died without closing its connection.
            .keepAliveTime(silence.toMillis() / 3, TimeUnit.MILLISECONDS)
            .keepAliveTimeout(silence.toMillis(), TimeUnit.MILLISECONDS)
            .intercept(secret);
    TlsIdentity tls = secret.tls();
    if (tls != null) {
      builder.sslContext(tls.server());
    }
    for (ServerServiceDefinition service : services) {
      builder.addService(service);
    }
    return builder.build().start().getPort();
  }

  /**
   * Opens a channel whose calls carry the secret.
   *
   * @param timeout how long the other end may leave a ping unanswered before calls fail
   */
  public ManagedChannel connect(String address, ApplicationSecret secret, Duration timeout) {
    return connect(lookUp(address), secret, timeout, nextThread());
  }

  /** May block. A name that is not found is looked up again by each connection. */
  static InetSocketAddress lookUp(String address) {
    HostAndPort peer = HostAndPort.fromString(address);
    return new InetSocketAddress(peer.getHost(), peer.getPort());
  }

  ManagedChannel connect(
      InetSocketAddress peer, ApplicationSecret secret, Duration timeout, EventLoop thread) {
    TlsIdentity tls = secret.tls();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(
                peer,
                tls == null
                    ? InsecureChannelCredentials.create()
                    : NettySslContextChannelCredentials.create(tls.client()))
            // gRPC refuses host names that are not valid in a URI, such as those with an
            // underscore.
            .overrideAuthority(TlsIdentity.NAME)
            .channelType(NioSocketChannel.class)
            .eventLoopGroup(thread)
            .directExecutor()
            .offloadExecutor(Runnable::run)
            .disableRetry()
            .flowControlWindow(WINDOW_BYTES)
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .keepAliveTime(10, TimeUnit.SECONDS)
            .keepAliveTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
            .intercept(secret.presenter())
            .build();
    channels.removeIf(ManagedChannel::isShutdown);
    channels.add(channel);
    return channel;
  }

  /** Writes an address as {@link #connect} reads it. */
  public static String address(String host, int port) {
    return HostAndPort.fromParts(host, port).toString();
  }

  /** Closes every connection, after the writes already asked for. Does not wait. */
  @Override
  public void close() {
    channels.forEach(ManagedChannel::shutdownNow);
    if (!closed.getAndSet(true)) {
      // Each thread shuts itself down, or it would close connections before its queued writes.
      loop.forEach(
          thread -> thread.execute(() -> thread.shutdownGracefully(0, 1, TimeUnit.SECONDS)));
    }
  }
}
