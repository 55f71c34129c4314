package dev.heddle.integration.scale;

import com.google.protobuf.ByteString;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.StageSpec;
import dev.heddle.dataflow.shuffle.ReducerSizes;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.executor.task.ReceivedStage;
import dev.heddle.executor.task.Relay;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.Properties;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.transport.BlockClient;
import dev.heddle.protocol.transport.BlockService;
import dev.heddle.protocol.transport.ControlStream;
import dev.heddle.protocol.transport.Transport;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.protocol.wire.Ready;
import dev.heddle.protocol.wire.Registration;
import dev.heddle.protocol.wire.StageDescription;
import dev.heddle.protocol.wire.TaskDescription;
import dev.heddle.protocol.wire.TaskReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * An executor with the real connections, heartbeats, block server and {@link Relay}, which fetches
 * and decodes each stage, and only pretends to run its tasks. A reducer's result is its executor's
 * id, and the length and hash of its list of map attempts. Its state belongs to one thread.
 */
final class StandIn implements Link<DriverMessage> {
  /** A local property. With it, maps report sizes for so many reducers. */
  static final String MEASURED_REDUCERS = "scale.measuredReducers";

  /** Each task has a report to itself, which is the most work for the driver. */
  private static final Duration TASK_TIME = Duration.ofMillis(500);

  private static final ApplicationSecret SECRET = new ApplicationSecret(StandIns.SECRET);
  private static final Transport CONTROL = new Transport("control");
  private static final Transport BLOCKS = new Transport("blocks");
  private static final ScheduledExecutorService THREAD = CONTROL.thread();
  private static final Executor LOADERS = Executors.newFixedThreadPool(64);
  private static final Codec CODEC = new Codec(StandIn.class.getClassLoader());

  private final int id;
  private final Link<ExecutorMessage> driver;
  private final Map<Integer, String> addresses = new ConcurrentHashMap<>();
  private final Map<Long, CompletableFuture<ByteString>> valueOfStage = new HashMap<>();
  private final Queue<TaskDescription> queued = new ArrayDeque<>();
  private Relay relay;
  private int freeSlots;

  private StandIn(int id, String driverAddress) {
    this.id = id;
    addresses.put(ExecutorIds.DRIVER, driverAddress);
    driver =
        ControlStream.connect(CONTROL.connect(driverAddress, SECRET, Duration.ofHours(1)), this);
  }

  static void start(int id, String host, String driverAddress) {
    Registration.Builder registration = Registration.newBuilder().setExecutorId(id).setHost(host);
    ExecutorMessage first = ExecutorMessage.newBuilder().setRegistration(registration).build();
    THREAD.execute(() -> new StandIn(id, driverAddress).driver.send(first));
  }

  @Override
  public void send(DriverMessage message) {
    if (message.hasWelcome()) {
      serve(new Settings(Properties.fromWire(message.getWelcome().getSettingsList())));
      return;
    }
    message.getPeersList().forEach(peer -> addresses.put(peer.getExecutorId(), peer.getAddress()));
    relay.handle(message);
    for (StageDescription stage : message.getStagesList()) {
      valueOfStage.put(stage.getKey(), CompletableFuture.supplyAsync(() -> load(stage), LOADERS));
    }
    queued.addAll(message.getTasksList());
    startTasks();
    for (long taskId : message.getTakeBacksList()) {
      if (queued.removeIf(task -> task.getTaskId() == taskId)) {
        report(TaskReport.newBuilder().setTaskId(taskId).setStatus(TaskReport.Status.KILLED));
      }
    }
  }

  private void serve(Settings settings) {
    freeSlots = settings.get(ResourceSettings.EXECUTOR_CORES);
    Map<Integer, BlockClient> clients = new ConcurrentHashMap<>();
    Function<Integer, BlockClient> connect =
        peer ->
            new BlockClient(BLOCKS, addresses.get(peer), SECRET, BlockClient.Policy.of(settings));
    relay =
        new Relay(
            (peer, request) -> clients.computeIfAbsent(peer, connect).fetch(request),
            driver,
            new LocalDisks(List.of(Path.of("disk")), settings));
    Transport.Binding loopback = new Transport.Binding("127.0.0.1", 0, 0);
    try {
      int port = BLOCKS.serve(loopback, SECRET, new BlockService(relay, settings).definition());
      Ready.Builder ready = Ready.newBuilder().setAddress(Transport.address(loopback.host(), port));
      driver.send(ExecutorMessage.newBuilder().setReady(ready).build());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    long interval = settings.get(SchedulerSettings.HEARTBEAT_INTERVAL).toMillis();
    Runnable heartbeat = () -> driver.send(ExecutorMessage.getDefaultInstance());
    THREAD.scheduleWithFixedDelay(heartbeat, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** Gives what every task of the stage reports here. */
  private ByteString load(StageDescription description) {
    ReceivedStage stage = new ReceivedStage(description, relay, holder -> {});
    try {
      stage.load();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
    StageSpec spec = stage.spec();
    if (!spec.inputs().isEmpty()) {
      MapOutputs list = spec.inputs().values().iterator().next();
      int hash = Arrays.hashCode(list.attemptIds()) + Arrays.hashCode(list.holders());
      return ByteString.copyFrom(CODEC.encode(new int[] {id, list.attemptIds().length, hash}));
    }
    String reducers = spec.localProperties().get(MEASURED_REDUCERS);
    return reducers == null ? ByteString.EMPTY : halfEmpty(Integer.parseInt(reducers));
  }

  /** Spark's rounding leaves so many reducers one size or none, and this is the worst mixture. */
  private ByteString halfEmpty(int reducers) {
    long[] sizes = new Random(id).longs(reducers, 0, 2).map(bit -> bit * 20_000).toArray();
    return ByteString.copyFrom(ReducerSizes.encode(1, sizes));
  }

  private void startTasks() {
    for (; freeSlots > 0 && !queued.isEmpty(); freeSlots--) {
      TaskDescription task = queued.remove();
      valueOfStage
          .get(task.getStageKey())
          .whenComplete(
              (value, failure) ->
                  THREAD.schedule(
                      () -> finish(task, value, failure),
                      TASK_TIME.toNanos(),
                      TimeUnit.NANOSECONDS));
    }
  }

  private void finish(TaskDescription task, ByteString value, Throwable failure) {
    TaskReport.Builder report = TaskReport.newBuilder().setTaskId(task.getTaskId());
    if (failure == null) {
      report
          .setValue(value)
          .setDurationNanos(TASK_TIME.toNanos())
          .setOutputBytes(100)
          .setMetrics(Metrics.newBuilder().setShuffleWriteBytes(100));
    } else {
      report.setStatus(TaskReport.Status.FAILED).setFailure(failure.toString());
    }
    report(report);
    freeSlots++;
    startTasks();
  }

  private void report(TaskReport.Builder report) {
    driver.send(ExecutorMessage.newBuilder().addReports(report).build());
  }

  @Override
  public void close(boolean orderly, String reason) {}
}
