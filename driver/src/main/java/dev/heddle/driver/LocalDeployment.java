package dev.heddle.driver;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.driver.text.Terminal;
import dev.heddle.executor.task.Executor;
import dev.heddle.executor.task.GarbageWatch;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Ready;
import dev.heddle.protocol.wire.Registration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** One executor in the driver's JVM. Messages pass as objects, and no network class is loaded. */
final class LocalDeployment implements Deployment, Link<DriverMessage> {
  private final Settings settings;
  private final int slots;
  private final ClassLoader loader;
  private final Codecs codecs;
  private final String applicationId = "local-" + System.currentTimeMillis();
  private final ScheduledExecutorService thread = SchedulerLoop.newThread();
  private volatile @Nullable Executor executor;
  private volatile @Nullable GarbageWatch watch;

  LocalDeployment(Settings settings, int slots, ClassLoader loader, Codecs codecs) {
    this.settings = settings;
    this.slots = slots;
    this.loader = loader;
    this.codecs = codecs;
  }

  @Override
  public void start(Hooks hooks) {
    Link<ExecutorMessage> driver = hooks.endpoint().accept(this);
    executor =
        new Executor(
            settings,
            new Executor.Surroundings(
                ExecutorIds.DRIVER,
                slots,
                loader,
                codecs,
                localDirectories(),
                () -> null,
                driver,
                (peer, request) -> read(hooks.blocks(), request),
                peer -> {},
                thread));
    Registration.Builder registration =
        Registration.newBuilder().setExecutorId(ExecutorIds.DRIVER).setHost("localhost");
    driver.send(ExecutorMessage.newBuilder().setRegistration(registration).build());
    driver.send(
        ExecutorMessage.newBuilder()
            .setReady(Ready.newBuilder().setAddress("localhost:0"))
            .build());
    hooks.startScheduler().accept(thread);
    watch = new GarbageWatch(settings, () -> stalled(hooks.listener()));
  }

  /**
   * The local executor cannot be replaced, so its jobs fail. If no task is running, this only
   * warns.
   */
  private void stalled(ExecutorAllocator.Listener listener) {
    String explanation = "The driver's JVM " + GarbageWatch.explanation("driver");
    if (Objects.requireNonNull(executor).runningTasks() > 0) {
      listener.applicationFailed(explanation);
    } else {
      Terminal.say("Warning: " + explanation);
    }
  }

  private List<Path> localDirectories() {
    List<Path> directories = new ArrayList<>();
    for (String directory : settings.find(DataSettings.LOCAL_DIRECTORIES).orElse(List.of())) {
      directories.add(Path.of(directory));
    }
    return directories.isEmpty()
        ? List.of(Path.of(System.getProperty("java.io.tmpdir")))
        : directories;
  }

  private static CompletableFuture<BlockSource.Reply> read(
      BlockSource blocks, ChunkRequest request) {
    try {
      return CompletableFuture.completedFuture(blocks.read(request));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public void send(DriverMessage message) {
    Objects.requireNonNull(executor).handle(message);
  }

  /** Does nothing, since closing the executor may block. {@link #stop} does that. */
  @Override
  public void close(boolean orderly, String reason) {}

  @Override
  public Optional<Executor> localExecutor() {
    return Optional.ofNullable(executor);
  }

  @Override
  public String applicationId() {
    return applicationId;
  }

  @Override
  public Optional<String> attemptId() {
    return Optional.empty();
  }

  @Override
  public void stop(@Nullable String failure, Runnable lastStep)
      throws IOException, InterruptedException {
    try {
      Objects.requireNonNull(watch).stop();
      lastStep.run();
      Objects.requireNonNull(executor).close();
    } finally {
      thread.shutdownNow();
    }
  }
}
