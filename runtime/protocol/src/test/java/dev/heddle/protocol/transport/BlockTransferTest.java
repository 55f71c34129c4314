package dev.heddle.protocol.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.packing.Packer;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.wire.ChunkRequest;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ForwardingServerCallListener;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.netty.channel.EventLoop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class BlockTransferTest {
  private static final ApplicationSecret SECRET = new ApplicationSecret(new byte[] {1, 2, 3});
  private static final Duration LONG = Duration.ofMinutes(1);

  /** So many usual chunks fill the budget. */
  private static final int CHUNKS = (int) BlockService.UNSENT_BYTES / SendBudget.USUAL_CHUNK_BYTES;

  private final Transport server = new Transport("server", 2, LONG);
  private final Transport client = new Transport("client", 2, LONG);
  private final Semaphore closedStreams = new Semaphore(0);

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  private int serve(Transport transport, int port, BlockSource source) throws IOException {
    ServerInterceptor watch =
        new ServerInterceptor() {
          @Override
          public <Q, R> ServerCall.Listener<Q> interceptCall(
              ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
            return new ForwardingServerCallListener.SimpleForwardingServerCallListener<>(
                next.startCall(call, headers)) {
              @Override
              public void onCancel() {
                super.onCancel();
                closedStreams.release();
              }
            };
          }
        };
    BlockService service = new BlockService(source, new Settings(Map.of()));
    return transport.serve(
        new Transport.Binding("127.0.0.1", port, 0),
        SECRET,
        ServerInterceptors.intercept(service.definition(), watch));
  }

  private int serve(ServerServiceDefinition service) throws IOException {
    return server.serve(new Transport.Binding("127.0.0.1", 0, 0), SECRET, service);
  }

  private BlockClient connect(int port, int retries, Duration timeout) {
    BlockClient.Policy policy = new BlockClient.Policy(retries, Duration.ofMillis(20), timeout);
    return new BlockClient(client, Transport.address("127.0.0.1", port), SECRET, policy);
  }

  private static ChunkRequest request(int id, int size) {
    return ChunkRequest.newBuilder().setId(id).setPartition(size).build();
  }

  /** So many bytes that compress to about a half. Block 0 does not exist. */
  private static Reply read(ChunkRequest request) throws IOException {
    if (request.getId() == 0) {
      throw new IOException("no such block");
    }
    byte[] noise = new byte[request.getPartition() / 2];
    new Random(request.getId()).nextBytes(noise);
    return new Reply(
        Arrays.copyOf(noise, request.getPartition()), request.getPartition(), request.getId());
  }

  @Test
  void manyFetchesShareOneStreamAndEachGetsItsOwnReply() throws Exception {
    BlockSource source =
        new BlockSource() {
          @Override
          public Reply read(ChunkRequest request) throws IOException {
            return BlockTransferTest.read(request);
          }

          @Override
          public boolean isAtHand(ChunkRequest request) {
            return request.getId() % 2 == 0;
          }
        };
    BlockClient blocks = connect(serve(server, 0, source), 3, LONG);
    List<ChunkRequest> requests =
        IntStream.range(0, 60).mapToObj(id -> request(id, id % 7 * id * 20_000)).toList();
    List<CompletableFuture<Reply>> replies = requests.stream().map(blocks::fetch).toList();

    assertThatThrownBy(replies.get(0)::get).hasMessageContaining("no such block");
    for (int id = 1; id < 60; id++) {
      assertThat(replies.get(id).get().next()).isEqualTo(id);
      assertThat(replies.get(id).get().bytes()).isEqualTo(read(requests.get(id)).bytes());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPackedReplyIsSmallerAndArrivesTheSame(Packer packer) throws IOException {
    for (int size : new int[] {0, 1, 2, 100_000}) {
      Reply reply = read(request(7, size));
      byte[] sent = Parcel.MARSHALLER.stream(new Parcel(reply, packer)).readAllBytes();
      Reply received = Parcel.MARSHALLER.parse(new ByteArrayInputStream(sent)).reply();
      assertThat(received.bytes()).isEqualTo(reply.bytes());
      assertThat(sent.length).isLessThan(size * 3 / 5 + 20);
    }
  }

  @Test
  void aSlowReadHoldsUpNoOtherPeer() throws Exception {
    CompletableFuture<Boolean> disk = new CompletableFuture<>();
    Semaphore reading = new Semaphore(0);
    int port =
        serve(
            server,
            0,
            request -> {
              if (request.getId() == 1) {
                reading.release();
                disk.join();
              }
              return read(request);
            });
    for (int peer = 0; peer < 3; peer++) {
      connect(port, 0, LONG).fetch(request(1, 10));
    }
    reading.acquire(3);
    assertThat(connect(port, 0, LONG).fetch(request(2, 10)).get().length()).isEqualTo(10);
    disk.complete(true);
  }

  @Test
  void readsThatHangFailTheirFetchesAndGiveBackTheBudget() throws Exception {
    CompletableFuture<Reply> disk = new CompletableFuture<>();
    BlockSource source = request -> request.getId() == 1 ? disk.join() : read(request);
    Settings impatient = new Settings(Map.of(TransferSettings.CONNECTION_TIMEOUT.key(), "500ms"));
    int port = serve(new BlockService(source, impatient).definition());
    List<CompletableFuture<Reply>> hung =
        IntStream.range(0, CHUNKS)
            .mapToObj(peer -> connect(port, 0, LONG).fetch(request(1, 10)))
            .toList();

    for (CompletableFuture<Reply> reply : hung) {
      assertThatThrownBy(reply::get).hasMessageContaining("has not ended");
    }
    assertThat(connect(port, 3, LONG).fetch(request(2, 10)).get().length()).isEqualTo(10);
    disk.cancel(false);
  }

  @Test
  void aReadIsRefusedWhateverItThrows() throws Exception {
    BlockSource source =
        request -> {
          throw new AssertionError("the program's writeObject");
        };
    assertThatThrownBy(connect(serve(server, 0, source), 0, LONG).fetch(request(1, 1))::get)
        .hasMessageContaining("the program's writeObject");
  }

  @Test
  void aSendThatRunsOutOfMemoryGivesBackTheBudget() throws Exception {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    MethodDescriptor.Marshaller<Parcel> failingOnce =
        new MethodDescriptor.Marshaller<>() {
          @Override
          public InputStream stream(Parcel parcel) {
            if (isFirst.getAndSet(false)) {
              throw new OutOfMemoryError("Direct buffer memory");
            }
            return Parcel.MARSHALLER.stream(parcel);
          }

          @Override
          public Parcel parse(InputStream stream) {
            return Parcel.MARSHALLER.parse(stream);
          }
        };
    BlockSource source =
        request ->
            isFirst.get()
                ? new Reply(new byte[0], (int) BlockService.UNSENT_BYTES, -1)
                : read(request);
    MethodDescriptor<ChunkRequest, Parcel> method = BlockService.FETCH;
    @SuppressWarnings("unchecked")
    ServerMethodDefinition<ChunkRequest, Parcel> fetch =
        (ServerMethodDefinition<ChunkRequest, Parcel>)
            new BlockService(source, new Settings(Map.of()))
                .definition()
                .getMethod(method.getFullMethodName());
    int port =
        serve(
            ServerServiceDefinition.builder(method.getServiceName())
                .addMethod(
                    method.toBuilder(method.getRequestMarshaller(), failingOnce).build(),
                    fetch.getServerCallHandler())
                .build());

    assertThat(connect(port, 1, LONG).fetch(request(1, 10)).get().length()).isEqualTo(10);
  }

  @Test
  void peersThatTakeNothingHoldNoMoreThanTheBudgetAndFreeItByLeaving() throws Exception {
    int size = 16 << 20;
    Reply large = new Reply(new byte[size], size, 1);
    Semaphore reads = new Semaphore(0);
    int port =
        serve(
            server,
            0,
            request -> {
              reads.release();
              return large;
            });
    ManagedChannel stalled = client.connect(Transport.address("127.0.0.1", port), SECRET, LONG);
    List<ClientCall<ChunkRequest, Parcel>> calls = new ArrayList<>();
    for (long held = 0; held < BlockService.UNSENT_BYTES; held += size) {
      ClientCall<ChunkRequest, Parcel> call =
          stalled.newCall(BlockService.FETCH, CallOptions.DEFAULT);
      CompletableFuture<Boolean> answered = new CompletableFuture<>();
      call.start(
          new ClientCall.Listener<>() {
            @Override
            public void onHeaders(Metadata headers) {
              answered.complete(true);
            }
          },
          new Metadata());
      call.sendMessage(request(1, size));
      answered.get();
      calls.add(call);
    }
    reads.drainPermits();

    CompletableFuture<Reply> waiting = connect(port, 0, LONG).fetch(request(1, size));
    assertThat(reads.tryAcquire(300, TimeUnit.MILLISECONDS)).isFalse();
    calls.get(0).cancel("gone", null);
    assertThat(waiting.get().length()).isEqualTo(size);
  }

  @Test
  void whatWasAwaitedIsAskedForAgainAfterTheConnectionBreaks() throws Exception {
    Semaphore asked = new Semaphore(0);
    CompletableFuture<Reply> never = new CompletableFuture<>();
    Transport first = new Transport("first");
    int port =
        serve(
            first,
            0,
            request -> {
              asked.release();
              return never.join();
            });
    BlockClient blocks = connect(port, 10_000, LONG);
    List<CompletableFuture<Reply>> replies =
        List.of(blocks.fetch(request(1, 10)), blocks.fetch(request(2, 20)));
    asked.acquire();
    EventLoop thread = first.nextThread();
    first.close();
    thread.terminationFuture().await();
    serve(server, port, BlockTransferTest::read);

    assertThat(replies).extracting(reply -> reply.join().length()).containsExactly(10, 20);
    never.cancel(false);
  }

  @Test
  void retriesEndAtTheirLimitOrWhenThePeerIsKnownToBeGone() throws Exception {
    try (Socket unlistening = new Socket()) {
      unlistening.bind(new InetSocketAddress("127.0.0.1", 0));
      assertThatThrownBy(connect(unlistening.getLocalPort(), 2, LONG).fetch(request(1, 1))::get)
          .hasMessageContaining("UNAVAILABLE");

      BlockClient patient = connect(unlistening.getLocalPort(), Integer.MAX_VALUE, LONG);
      CompletableFuture<Reply> reply = patient.fetch(request(1, 1));
      patient.close("it is gone");
      assertThatThrownBy(reply::get).hasMessageContaining("it is gone");
      assertThatThrownBy(patient.fetch(request(1, 1))::get).hasMessageContaining("it is gone");
    }
  }

  @Test
  void anIdleConnectionIsClosedAndOpenedAgainOnDemand() throws Exception {
    BlockClient blocks =
        connect(serve(server, 0, BlockTransferTest::read), 0, Duration.ofMillis(100));
    for (int id = 1; id <= 2; id++) {
      assertThat(blocks.fetch(request(id, 1)).get().next()).isEqualTo(id);
      closedStreams.acquire();
    }
  }
}
