package dev.heddle.executor.task;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.TaskSpec;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.dataflow.task.Workspace;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.Drop;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.KillOrder;
import dev.heddle.protocol.wire.Peer;
import dev.heddle.protocol.wire.StageDescription;
import dev.heddle.protocol.wire.Survey;
import dev.heddle.protocol.wire.TaskDescription;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.spark.metrics.source.Source;

/** Carries out the driver's messages on one workspace, and serves its blocks. */
public final class Executor implements BlockSource {
  /**
   * What differs between an executor inside the driver and one in a container.
   *
   * @param preparation runs before each task, and each copy from another executor, on its thread
   * @param onPeer told, on any thread, of an executor that a stage names
   * @param timer runs only brief work
   */
  public record Surroundings(
      int id,
      int slots,
      ClassLoader loader,
      Codecs codecs,
      List<Path> localDirectories,
      Callable<?> preparation,
      Link<ExecutorMessage> driver,
      BlockFetcher fetcher,
      Consumer<Peer> onPeer,
      ScheduledExecutorService timer) {}

  private final Map<Long, ReceivedStage> stages = new HashMap<>();
  private final Link<ExecutorMessage> driver;
  private final long memoryBytes;
  private final int slots;
  private final Consumer<Peer> onPeer;
  private final Relay relay;
  private final ExecutorPeers peers;
  private final Workspace workspace;
  private final Copier copier;
  private final TaskRunner.Environment environment;
  private final TaskPool<TaskRunner> pool;

  /** Frees what is dropped, since the thread that handles messages also sends the heartbeats. */
  private final ExecutorService cleaner =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          work -> Daemons.of("heddle-drops", work),
          new ThreadPoolExecutor.DiscardPolicy());

  public Executor(Settings settings, Surroundings given) {
    driver = given.driver();
    slots = given.slots();
    memoryBytes = Workspace.memoryBytes(settings);
    pool = new TaskPool<>(given.slots(), given.driver(), given.timer());
    onPeer = given.onPeer();
    relay = new Relay(given.fetcher(), driver, new LocalDisks(given.localDirectories(), settings));
    peers = new ExecutorPeers(new ReadAhead(given.fetcher(), pool), relay, driver);
    workspace =
        new Workspace(
            ExecutorIds.name(given.id()),
            given.slots(),
            settings.get(ResourceSettings.TASK_CPUS),
            memoryBytes,
            new LocalDisks(given.localDirectories(), settings),
            given.codecs(),
            peers);
    copier = new Copier(workspace, given.preparation(), driver);
    long maxResultBytes = settings.get(SchedulerSettings.MAX_RESULT_SIZE);
    environment =
        new TaskRunner.Environment(
            workspace,
            peers,
            given.codecs(),
            given.loader(),
            given.preparation(),
            maxResultBytes == 0 ? Long.MAX_VALUE : maxResultBytes,
            new AtomicReference<>());
  }

  /** Does not block. Only one thread may call it. */
  public void handle(DriverMessage message) {
    relay.handle(message);
    message.getReplicasList().forEach(copier::replicate);
    message.getMovesList().forEach(copier::takeOver);
    for (Drop drop : message.getDropsList()) {
      switch (drop.getKind()) {
        case SHUFFLE -> workspace.removeShuffle((int) drop.getId(), cleaner);
        case CACHE -> workspace.removeCached((int) drop.getId(), cleaner);
        default -> {
          relay.drop(new SharedBlock(drop.getKind(), drop.getId()), cleaner);
          workspace.removeBroadcast(drop.getId());
        }
      }
    }
    for (StageDescription stage : message.getStagesList()) {
      stages.put(stage.getKey(), new ReceivedStage(stage, relay, onPeer));
    }
    launchTasks(message.getTasksList());
    if (message.getKillsCount() > 0) {
      pool.kill(message.getKillsList());
    }
    message.getKillOrdersList().forEach(this::kill);
    if (message.getTakeBacksCount() > 0) {
      pool.takeBack(message.getTakeBacksList());
    }
    for (long key : message.getEndedStagesList()) {
      stages.remove(key);
      relay.drop(new SharedBlock(BlockKind.STAGE, key), cleaner);
    }
    for (Answer answer : message.getAnswersList()) {
      peers.receive(answer);
    }
    if (message.getWantsSurvey()) {
      driver.send(ExecutorMessage.newBuilder().setSurvey(survey()).build());
    }
  }

  /** Measures every later task, for the sinks of metrics. */
  public Source startFigures() {
    ExecutorFigures figures = new ExecutorFigures(slots, this::runningTasks);
    environment.figures().set(figures);
    return figures.source();
  }

  public Relay relay() {
    return relay;
  }

  public int runningTasks() {
    return pool.runningCount();
  }

  private void kill(KillOrder order) {
    TaskRunner runner = pool.findRunning(order.getTaskId());
    if (runner != null) {
      runner.order(order);
    }
    pool.kill(List.of(order.getTaskId()));
  }

  private Survey survey() {
    Survey.Builder survey = Survey.newBuilder().setMemoryBytes(memoryBytes);
    workspace
        .cache()
        .forEach(
            (id, cached) -> {
              if (cached.isFilled()) {
                survey
                    .addCachedBuilder()
                    .setDatasetId(id.node())
                    .setPartition(id.partition())
                    .setBytes(cached.bytes())
                    .setDiskBytes(cached.bytesOnDisk());
              }
            });
    return survey.build();
  }

  private void launchTasks(List<TaskDescription> tasks) {
    List<TaskRunner> runners = new ArrayList<>(tasks.size());
    for (TaskDescription task : tasks) {
      ReceivedStage stage = Objects.requireNonNull(stages.get(task.getStageKey()));
      runners.add(
          new TaskRunner(environment, stage, workspace.prepare(stage.spec(), taskSpec(task))));
    }
    pool.launch(runners);
  }

  private static TaskSpec taskSpec(TaskDescription task) {
    Map<PartitionId, String> cacheLocations = new HashMap<>();
    for (CachedBlock cached : task.getCachedList()) {
      cacheLocations.put(
          new PartitionId(cached.getDatasetId(), cached.getPartition()),
          ExecutorIds.name(cached.getExecutorId()));
    }
    return new TaskSpec(
        task.getTaskId(),
        task.getPartition(),
        task.getAttemptNumber(),
        task.getInput().toByteArray(),
        cacheLocations);
  }

  @Override
  public Reply read(ChunkRequest request) throws IOException {
    return switch (request.getKind()) {
      case BROADCAST, FILE, STAGE -> relay.read(request);
      default -> Blocks.toWire(workspace.serve(Blocks.fromWire(request)));
    };
  }

  @Override
  public boolean isAtHand(ChunkRequest request) {
    return request.getKind() == BlockKind.SHUFFLE && workspace.isInMemory((int) request.getId());
  }

  /** Kills the tasks and deletes the local files. */
  public void close() throws IOException, InterruptedException {
    try (workspace;
        relay) {
      cleaner.shutdownNow();
      pool.close();
    }
  }
}
