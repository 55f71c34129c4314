package dev.heddle.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.google.protobuf.ByteString;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Encoder;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.dataflow.task.StagePlan;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ExecutorTest {
  private static final ClassLoader LOADER = ExecutorTest.class.getClassLoader();
  private static final Semaphore WRITING = new Semaphore(0);
  private static final Semaphore MAY_WRITE = new Semaphore(0);

  @TempDir Path directory;
  private final BlockingQueue<ExecutorMessage> sent = new LinkedBlockingQueue<>();
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3);

  private static final class SlowToWrite implements Serializable {
    private static final long serialVersionUID = 1L;

    private void writeObject(ObjectOutputStream out) {
      WRITING.release();
      MAY_WRITE.acquireUninterruptibly();
    }
  }

  public static final class Row {}

  public static final class AddedRegistrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Row.class);
    }
  }

  @AfterEach
  void stop() {
    MAY_WRITE.release();
    threads.shutdownNow();
  }

  private Executor executor(
      Settings settings, ClassLoader loader, Callable<?> preparation, BlockFetcher fetcher) {
    Link<ExecutorMessage> driver =
        new Link<>() {
          @Override
          public void send(ExecutorMessage message) {
            sent.add(message);
          }

          @Override
          public void close(boolean orderly, String reason) {}
        };
    return new Executor(
        settings,
        new Executor.Surroundings(
            1,
            1,
            loader,
            Codecs.of(settings, loader),
            List.of(directory),
            preparation,
            driver,
            fetcher,
            peer -> {},
            threads));
  }

  @Test
  void aDropDoesNotWaitForAPartitionThatIsBeingServed() throws Exception {
    MAY_WRITE.drainPermits();
    Settings settings = new Settings(Map.of());
    Executor executor =
        executor(settings, LOADER, () -> null, (peer, request) -> new CompletableFuture<>());
    Node<SlowToWrite> node =
        MapNode.of(new CollectionNode<>(List.of(0), 1), number -> new SlowToWrite());
    node.storageLevel(StorageLevel.MEMORY_ONLY());
    StagePlan plan =
        StagePlan.forResult(node, (rows, task) -> rows.hasNext(), Codecs.of(settings, LOADER));
    DriverMessage.Builder launch = DriverMessage.newBuilder();
    launch.addStagesBuilder().getContentsBuilder().setPlan(ByteString.copyFrom(plan.bytes()));
    launch.addTasksBuilder().setInput(ByteString.copyFrom(plan.input(0).bytes()));
    executor.handle(launch.build());
    assertThat(sent.take().getReports(0).getCachedList()).hasSize(1);
    ChunkRequest request =
        ChunkRequest.newBuilder().setKind(BlockKind.CACHE).setId(node.id()).setDue(true).build();
    Future<Reply> served = threads.submit(() -> executor.read(request));
    WRITING.acquire();

    DriverMessage.Builder drop = DriverMessage.newBuilder().setWantsSurvey(true);
    drop.addDropsBuilder().setKind(BlockKind.CACHE).setId(node.id());
    threads.submit(() -> executor.handle(drop.build())).get();
    assertThat(sent.take().getSurvey().getCachedList()).isEmpty();
    MAY_WRITE.release();
    assertThat(served.get().next()).isEqualTo(Chunk.END);
    executor.close();
  }

  @Test
  void anExecutorThatHasRunNoTaskGetsTheAddedJarsBeforeItTakesOverOutput() throws Exception {
    Settings settings =
        new Settings(
            Map.of(
                "spark.serializer",
                "org.apache.spark.serializer.KryoSerializer",
                "spark.kryo.registrator",
                AddedRegistrator.class.getName()));
    AtomicBoolean hasJars = new AtomicBoolean();
    ClassLoader loader =
        new ClassLoader(LOADER) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!hasJars.get() && name.equals(AddedRegistrator.class.getName())) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    Codec source = Codecs.of(settings, LOADER).records();
    Encoder rows = source.newEncoder(64);
    rows.writeRecord(new Row());
    ByteSink classes = new ByteSink(64);
    source.writeClasses(rows.usedClasses(), classes);
    Reply chunk = new Reply(classes.array(), classes.size(), Chunk.END);
    Executor executor =
        executor(
            settings,
            loader,
            () -> hasJars.getAndSet(true),
            (peer, request) -> CompletableFuture.completedFuture(chunk));

    DriverMessage.Builder order = DriverMessage.newBuilder();
    order.addMovesBuilder().setReducers(1).setSource(2).addTaskIds(5);
    executor.handle(order.build());
    assertThat(sent.take().getMoved().getFailure()).isEmpty();
    executor.close();
  }
}
