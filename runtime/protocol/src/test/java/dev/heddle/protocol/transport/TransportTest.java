package dev.heddle.protocol.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.TaskReport;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TransportTest {
  private static final ApplicationSecret SECRET = new ApplicationSecret(new byte[] {1, 2, 3});

  private final Transport server = new Transport("server");
  private final Transport client = new Transport("client");

  private static final class Inbox<M> implements Link<M> {
    final BlockingQueue<M> messages = new LinkedBlockingQueue<>();
    final CompletableFuture<Boolean> closedInOrder = new CompletableFuture<>();

    @Override
    public void send(M message) {
      messages.add(message);
    }

    @Override
    public void close(boolean orderly, String reason) {
      closedInOrder.complete(orderly);
    }
  }

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  private ManagedChannel connect(ServerServiceDefinition service, ApplicationSecret presented)
      throws IOException {
    int port = server.serve(new Transport.Binding("127.0.0.1", 0, 0), SECRET, service);
    return client.connect(Transport.address("127.0.0.1", port), presented, Duration.ofMinutes(1));
  }

  private BlockClient blocks(int port, ApplicationSecret presented) {
    return new BlockClient(
        client,
        Transport.address("127.0.0.1", port),
        presented,
        new BlockClient.Policy(0, Duration.ZERO, Duration.ofMinutes(1)));
  }

  private static byte[] randomBytes(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  @Test
  void aWrongSecretIsRefusedBeforeAnythingIsDeserialized() throws IOException {
    AtomicInteger touched = new AtomicInteger();
    MethodDescriptor.Marshaller<ChunkRequest> watched =
        new MethodDescriptor.Marshaller<>() {
          @Override
          public InputStream stream(ChunkRequest request) {
            throw new UnsupportedOperationException();
          }

          @Override
          public ChunkRequest parse(InputStream stream) {
            return ChunkRequest.newBuilder().setId(touched.incrementAndGet()).build();
          }
        };
    ServerServiceDefinition service =
        ServerServiceDefinition.builder("heddle.Blocks")
            .addMethod(
                BlockService.FETCH.toBuilder(watched, Parcel.MARSHALLER).build(),
                ServerCalls.asyncServerStreamingCall((request, out) -> touched.incrementAndGet()))
            .build();
    int port = server.serve(new Transport.Binding("127.0.0.1", 0, 0), SECRET, service);
    BlockClient blocks = blocks(port, new ApplicationSecret(new byte[] {1, 2}));

    assertThatThrownBy(() -> blocks.fetch(ChunkRequest.getDefaultInstance()).get())
        .hasMessageContaining("UNAUTHENTICATED");
    assertThat(touched).hasValue(0);
  }

  @Test
  void underTlsOnlyTheSameApplicationGetsThrough() throws Exception {
    byte[] own = ApplicationSecret.generate(true);
    ServerServiceDefinition service =
        new BlockService(
                request -> {
                  throw new IOException("reached");
                },
                new Settings(Map.of()))
            .definition();
    int port =
        server.serve(new Transport.Binding("127.0.0.1", 0, 0), new ApplicationSecret(own), service);
    byte[] tokenWithoutKey = Arrays.copyOf(own, 32);
    byte[] tokenWithAnotherKey = ApplicationSecret.generate(true);
    System.arraycopy(own, 0, tokenWithAnotherKey, 0, 32);

    for (byte[] presented : List.of(own, tokenWithoutKey, tokenWithAnotherKey)) {
      BlockClient blocks = blocks(port, new ApplicationSecret(presented));
      assertThatThrownBy(() -> blocks.fetch(ChunkRequest.getDefaultInstance()).get())
          .hasMessageContaining(presented == own ? "reached" : "UNAVAILABLE");
    }
  }

  @Tag("slow")
  @Test
  void aServerDropsAPeerThatFallsSilent() throws Exception {
    Inbox<ExecutorMessage> driver = new Inbox<>();
    CompletableFuture<Boolean> called = new CompletableFuture<>();
    try (Transport impatient = new Transport("impatient", 1, Duration.ofSeconds(1))) {
      int port =
          impatient.serve(
              new Transport.Binding("127.0.0.1", 0, 0),
              SECRET,
              ControlStream.service(
                  link -> {
                    called.complete(true);
                    return driver;
                  }));
      ManagedChannel channel =
          client.connect(Transport.address("127.0.0.1", port), SECRET, Duration.ofMinutes(1));
      ControlStream.connect(channel, new Inbox<>()).send(ExecutorMessage.getDefaultInstance());
      called.get();

      // Its connection stays open, but its one thread answers no more pings.
      client.thread().execute(driver.closedInOrder::join);

      assertThat(driver.closedInOrder.get()).isFalse();
    }
  }

  @Test
  void largeMessagesArriveWholeAndInOrderAndALostDriverIsNoticed() throws Exception {
    Inbox<ExecutorMessage> driver = new Inbox<>();
    Inbox<DriverMessage> executor = new Inbox<>();
    Link<ExecutorMessage> toDriver =
        ControlStream.connect(connect(ControlStream.service(link -> driver), SECRET), executor);
    TaskReport.Builder large =
        TaskReport.newBuilder().setValue(ByteString.copyFrom(randomBytes(20_000_000)));
    List<ExecutorMessage> sent =
        List.of(
            ExecutorMessage.newBuilder().addReports(large).build(),
            ExecutorMessage.getDefaultInstance(),
            ExecutorMessage.newBuilder().addReports(TaskReport.newBuilder().setTaskId(7)).build());
    sent.forEach(toDriver::send);
    for (ExecutorMessage message : sent) {
      assertThat(driver.messages.take().equals(message)).isTrue();
    }

    server.close();
    assertThat(executor.closedInOrder.get()).isFalse();
  }
}
