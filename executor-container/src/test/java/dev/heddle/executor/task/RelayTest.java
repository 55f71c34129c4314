package dev.heddle.executor.task;

import static dev.heddle.protocol.message.ExecutorIds.DRIVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Referral;
import dev.heddle.protocol.wire.StageDescription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Relays that call each other directly, and a driver that names the sources that it is told to. */
@Timeout(60)
class RelayTest {
  private static final SharedBlock BLOCK = new SharedBlock(BlockKind.BROADCAST, 7);
  private static final byte[][] PIECES = {{1, 2, 3}, {4}, {5, 6}, {7, 8, 9}};
  private static final int BYTES = 9;
  private static final int FROZEN = 99;

  @TempDir Path directory;
  private final Map<Integer, BlockSource> sources = new HashMap<>();
  private final List<Long> servedByDriver = new ArrayList<>();

  /** The source that each question blames. */
  private final List<Integer> questions = new ArrayList<>();

  @BeforeEach
  void serveFromTheDriver() {
    sources.put(
        DRIVER,
        request -> {
          int index = (int) request.getCursor();
          servedByDriver.add(request.getCursor());
          return new Reply(
              PIECES[index], PIECES[index].length, index + 1 < PIECES.length ? index + 1 : -1);
        });
  }

  private CompletableFuture<Reply> fetch(int executorId, ChunkRequest request) {
    try {
      return executorId == FROZEN
          ? new CompletableFuture<>()
          : CompletableFuture.completedFuture(sources.get(executorId).read(request));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** An executor that the driver refers to these sources in turn. */
  private Relay executor(int id, Integer... referrals) {
    return executor(id, Duration.ofMillis(50), referrals);
  }

  private Relay executor(int id, Duration patience, Integer... referrals) {
    Queue<Integer> remaining = new ArrayDeque<>(List.of(referrals));
    Link<ExecutorMessage> driver =
        new Link<>() {
          @Override
          public void send(ExecutorMessage message) {
            questions.add(message.getReferral().getSource());
            Referral.Builder reply = Referral.newBuilder().setSource(remaining.remove());
            ((Relay) sources.get(id))
                .handle(DriverMessage.newBuilder().addReferrals(reply).build());
          }

          @Override
          public void close(boolean orderly, String reason) {}
        };
    LocalDisks disks =
        new LocalDisks(List.of(directory.resolve("executor-" + id)), new Settings(Map.of()));
    Relay relay = new Relay(this::fetch, driver, disks, patience);
    relay.handle(DriverMessage.newBuilder().setLargestDirectBytes(BYTES - 1).build());
    sources.put(id, relay);
    return relay;
  }

  private static void assertFetches(Relay relay) throws Exception {
    assertThat(relay.fetch(BLOCK, BYTES)).containsExactly(PIECES);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void aSmallBlockComesFromTheDriverUnaskedAndIsNotKept() throws Exception {
    assertThat(executor(1).fetch(BLOCK, BYTES - 1)).containsExactly(PIECES);
    assertThat(questions).isEmpty();
    assertThat(files()).isEmpty();
  }

  @Test
  void aLargeBlockIsPassedOnUntilItIsDropped() throws Exception {
    List<Relay> chain = List.of(executor(1, DRIVER), executor(2, 1), executor(3, 2));
    for (Relay relay : chain) {
      assertFetches(relay);
    }
    assertThat(servedByDriver).containsExactly(0L, 1L, 2L, 3L);
    assertThat(files()).hasSize(3);

    chain.forEach(relay -> relay.drop(BLOCK));
    assertThat(files()).isEmpty();
    assertThatThrownBy(() -> chain.get(0).read(BLOCK.request(0))).hasMessageContaining("no copy");
  }

  @Test
  void piecesArePassedOnWhileTheRestIsOnItsWay() throws Exception {
    Relay first = executor(1, DRIVER);
    Relay second = executor(2, Duration.ofMinutes(1), 1);
    List<byte[]> received = new ArrayList<>();
    CountDownLatch hasAPiece = new CountDownLatch(1);
    FutureTask<Void> following =
        new FutureTask<>(
            () -> {
              second.fetch(
                  BLOCK,
                  BYTES,
                  piece -> {
                    received.add(piece.bytes());
                    hasAPiece.countDown();
                  });
              return null;
            });
    first.fetch(
        BLOCK,
        BYTES,
        piece -> {
          if (piece.next() == 1) {
            new Thread(following).start();
            Uninterruptibles.awaitUninterruptibly(hasAPiece);
          }
        });
    following.get();
    assertThat(received).containsExactly(PIECES);
    assertThat(servedByDriver).hasSize(PIECES.length);
  }

  @Test
  void aFrozenPeerIsReplacedByAnother() throws Exception {
    assertFetches(executor(1, DRIVER));
    assertFetches(executor(2, FROZEN, 1));
    assertThat(questions).containsExactly(DRIVER, DRIVER, FROZEN);
    assertThat(servedByDriver).hasSize(PIECES.length);
  }

  @Test
  void aPeerThatDiesInMidFetchIsReplacedFromTheSamePieceOn() throws Exception {
    Relay dying = executor(1, DRIVER);
    assertFetches(dying);
    sources.put(
        1,
        request -> {
          if (request.getCursor() >= 2) {
            throw new IOException("the executor is gone");
          }
          return dying.read(request);
        });
    servedByDriver.clear();
    assertFetches(executor(2, 1, DRIVER));
    assertFetches(executor(3, 2));
    assertThat(servedByDriver).containsExactly(2L, 3L);
  }

  @Test
  void afterAPeerWithoutACopyAndOneThatGetsNoFurtherTheDriverServes() throws Exception {
    executor(1);
    sources.put(2, request -> new Reply(new byte[0], 0, request.getCursor()));
    assertFetches(executor(3, 1, 2));
    assertThat(questions).containsExactly(DRIVER, 1);
  }

  @Test
  void aDamagedCopyIsServedOnlyUpToTheDamage() throws Exception {
    assertFetches(executor(1, DRIVER));
    Files.write(files().get(0), new byte[] {1, 2, 3, 4, 5, 0, 7, 8, 9});
    servedByDriver.clear();
    assertFetches(executor(2, 1, DRIVER));
    assertThat(servedByDriver).containsExactly(2L, 3L);
  }

  @Test
  void anExecutorWithoutADiskStillFetches() throws Exception {
    Files.createFile(directory.resolve("executor-1"));
    assertFetches(executor(1, DRIVER));
    assertFetches(executor(2, 1, DRIVER));
  }

  @Test
  void aDropInMidFetchLeavesNoFile() throws Exception {
    Relay relay = executor(1, DRIVER);
    relay.fetch(BLOCK, BYTES, piece -> relay.drop(BLOCK));
    assertThat(servedByDriver).hasSize(PIECES.length);
    assertThat(files()).isEmpty();
  }

  @Test
  void aBlockThatTheDriverRefusesFailsAndLeavesNoFile() throws Exception {
    sources.put(
        DRIVER,
        request -> {
          throw new IOException("it has been destroyed");
        });
    assertThatThrownBy(() -> assertFetches(executor(1, DRIVER))).hasMessageContaining("destroyed");
    assertThat(files()).isEmpty();
  }

  @Test
  void aStageThatHasEndedIsNotLoadedAndLeavesNoFile() throws Exception {
    sources.put(DRIVER, request -> new Reply(new byte[0], 0, -1));
    StageDescription stage = StageDescription.newBuilder().setBlockBytes(BYTES).build();
    assertThat(new ReceivedStage(stage, executor(1, DRIVER), peer -> {}).load()).isFalse();
    assertThat(files()).isEmpty();
  }
}
