package dev.heddle.driver;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shared.Accumulators;
import dev.heddle.dataflow.shared.Broadcasts;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.driver.events.EventListener;
import dev.heddle.driver.planning.JobPlanner;
import dev.heddle.driver.planning.Racks;
import dev.heddle.executor.task.Executor;
import dev.heddle.protocol.message.Properties;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.SharedFile;
import dev.heddle.protocol.wire.Welcome;
import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkException;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs the jobs of one application. Thread-safe. User code runs on the calling thread, on a task's
 * or on the listeners', and never on the scheduler's.
 */
public final class Driver {
  /** How long {@link #stop} waits for a scheduler that may have crashed. */
  private static final int LAST_STEP_SECONDS = 10;

  private final Settings settings;
  private final Codecs codecs;
  private final Deployment deployment;
  private final Parallelism parallelism;
  private final SchedulerLoop loop = new SchedulerLoop();
  private final EventBus bus = new EventBus();
  private final AtomicInteger nextJobId = new AtomicInteger();
  private final AtomicBoolean stopped = new AtomicBoolean();
  private final DriverBackend backend;
  private final Accumulators accumulators;
  private final Broadcasts broadcasts;
  private final DriverBlocks blocks;
  private final JobPlanner planner;
  private final Racks racks;
  private final Jobs jobs;

  Driver(
      Settings settings,
      Codecs codecs,
      Supplier<Configuration> configuration,
      Deployment deployment,
      @Nullable ExecutorAllocator allocator,
      Parallelism parallelism) {
    this.settings = settings;
    this.codecs = codecs;
    this.deployment = deployment;
    this.parallelism = parallelism;
    Cleaner cleaner = Cleaner.create();
    accumulators = new Accumulators(codecs.closures(), cleaner);
    broadcasts = new Broadcasts(codecs.records(), cleaner, this::dropBroadcast);
    blocks = new DriverBlocks(broadcasts);
    backend = new DriverBackend(allocator, blocks);
    planner = new JobPlanner(codecs, cleaner, this::releaseShuffle, this::unpersist);
    racks = new Racks(configuration, found -> loop.post(scheduler -> scheduler.locateHosts(found)));
    jobs = new Jobs(loop, accumulators);
  }

  Driver start(SchedulerConfig config, int executorCores, ClassLoader loader) {
    backend.expect(config.executors());
    BarrierCoordinator barriers =
        new BarrierCoordinator(backend, loop, settings.get(SchedulerSettings.BARRIER_TIMEOUT));
    Replicas replicas = new Replicas(backend, loop, config.executors());
    Progress progress =
        new Progress(jobs, planner, backend, bus, barriers, replicas, codecs.closures());
    long startTime = System.currentTimeMillis();
    DriverEndpoint.Terms terms =
        new DriverEndpoint.Terms(this::welcome, executorCores, racks::addExecutorHost);
    try {
      deployment.start(
          new Deployment.Hooks(
              thread -> startScheduler(thread, config, progress),
              new DriverEndpoint(
                  loop, backend, progress, jobs, new KeyJudge(codecs, loader), terms),
              blocks,
              new ClusterListener(loop, jobs, bus, backend)));
    } catch (IOException e) {
      throw Unchecked.rethrow(new SparkException(String.valueOf(e.getMessage()), e.getCause()));
    }
    bus.post(
        new Event.ApplicationStarted(
            startTime, applicationId(), attemptId().orElse(null), settings.asMap()));
    return this;
  }

  /** An executor's settings. The application has its id by the time any executor starts. */
  private DriverMessage welcome() {
    Map<String, String> values = new HashMap<>(settings.asMap());
    if (deployment instanceof RemoteDeployment) {
      values.put("spark.app.id", applicationId());
      attemptId().ifPresent(attempt -> values.put("spark.app.attempt.id", attempt));
    }
    return DriverMessage.newBuilder()
        .setWelcome(Welcome.newBuilder().addAllSettings(Properties.toWire(values)))
        .build();
  }

  private void startScheduler(
      ScheduledExecutorService thread, SchedulerConfig config, Progress progress) {
    Scheduler scheduler = new Scheduler(config, backend, progress);
    loop.start(
        thread, new SchedulerLoop.Parts(scheduler, () -> afterStep(scheduler), this::crashed));
    long interval = Math.max(1, settings.get(SchedulerSettings.PERIODIC_GC).toSeconds());
    thread.scheduleWithFixedDelay(
        progress.garbage()::collect, interval, interval, TimeUnit.SECONDS);
  }

  private void afterStep(Scheduler scheduler) {
    parallelism.observe(scheduler.executorCount(), System.nanoTime());
    backend.flush();
    jobs.announceDeliveries();
    bus.flush();
  }

  private void crashed(Throwable defect) {
    if (jobs.refusal() == null) {
      jobs.refuseAll(new Failure("The scheduler has failed: " + defect));
      LoggerFactory.getLogger(Driver.class).error("The scheduler has failed", defect);
    }
  }

  public String applicationId() {
    return deployment.applicationId();
  }

  /** Present in cluster mode. */
  public Optional<String> attemptId() {
    return deployment.attemptId();
  }

  /** The configured default parallelism, or else the cores that Spark would count. */
  public int defaultParallelism() {
    return settings.find(DataSettings.DEFAULT_PARALLELISM).orElse(parallelism.cores());
  }

  /** Present in local mode. */
  public Optional<Executor> localExecutor() {
    return deployment.localExecutor();
  }

  public boolean isStopped() {
    return stopped.get();
  }

  public Codecs codecs() {
    return codecs;
  }

  /**
   * Plans a job on this thread, with the closures as they are now, and starts it.
   *
   * @param localProperties shown to tasks and listeners; see {@link JobProperties}
   * @param callSite such as {@code collect at Main.java:20}
   */
  public <T, R> JobHandle<R> submit(
      Node<T> node,
      int[] partitions,
      PartitionAction<T, R> action,
      Map<String, String> localProperties,
      String callSite) {
    return submit(planner.plan(node, partitions, action, callSite), localProperties, callSite);
  }

  /**
   * Like {@link #submit}, for a job that only writes a measured shuffle, and has no results.
   *
   * @param delivery runs on the scheduler's thread, before the job succeeds
   */
  public JobHandle<Void> submitMapStage(
      Shuffle shuffle,
      Consumer<ShuffleStatistics> delivery,
      Map<String, String> localProperties,
      String callSite) {
    AwaitedShuffle awaited =
        new AwaitedShuffle(shuffle.id(), shuffle.reducers(), callSite, delivery);
    return submit(planner.plan(shuffle, awaited), localProperties, callSite);
  }

  private <R> JobHandle<R> submit(
      JobPlanner.Plan plan, Map<String, String> localProperties, String callSite) {
    Job job = new Job(nextJobId.getAndIncrement(), Map.copyOf(localProperties), plan.lineage());
    String pool = localProperties.getOrDefault(JobProperties.POOL, "default");
    JobSpec spec = new JobSpec(job.id(), pool, plan.shuffles(), plan.resultStage());
    if (deployment instanceof RemoteDeployment) {
      racks.locateInput(spec);
    }
    jobs.submit(job, spec);
    return new JobHandle<>(job, jobs, codecs, bus, callSite);
  }

  /** A job has read the node to checkpoint its parent, whose lineage is about to be replaced. */
  public void checkpointed(PinnedNode<?> written) {
    planner.checkpointed(written);
  }

  /** Makes earlier shuffles recompute lost output from a node's checkpoint, not its old lineage. */
  public void recomputeFromCheckpoint(Node<?> node) {
    for (JobSpec.Shuffle shuffle : planner.replan(node)) {
      loop.post(scheduler -> scheduler.dag().redefineShuffle(shuffle));
    }
  }

  /** Cancels jobs by id, stage, group or tag. */
  public Cancellation cancel() {
    return new Cancellation(loop, jobs);
  }

  /** Adds, ends and questions executors. */
  public Steering steer() {
    return new Steering(loop, backend, parallelism::requested);
  }

  public <T> Broadcast<T> broadcast(T value) {
    return broadcasts.publish(value);
  }

  public Broadcasts broadcasts() {
    return broadcasts;
  }

  public Accumulators accumulators() {
    return accumulators;
  }

  public List<Event.JobStarted> runningJobs() {
    return jobs.running();
  }

  /** Frees a node's cached partitions. No job submitted afterwards sees them. */
  public void unpersist(int nodeId) {
    bus.post(new Event.DatasetReleased(System.currentTimeMillis(), nodeId));
    loop.post(scheduler -> scheduler.dag().dropCache(nodeId));
  }

  /** Frees the output of the shuffles behind a node, back to the nearest cached ones. */
  public void clearShuffles(Node<?> last) {
    Lineage.shufflesUpToCaches(last).forEach(this::clearShuffle);
  }

  /** Frees a shuffle's output unless a job is using it. A later job computes it again. */
  public void clearShuffle(Shuffle shuffle) {
    int id = shuffle.id();
    loop.post(scheduler -> scheduler.dag().clearShuffle(id));
  }

  private void releaseShuffle(int shuffleId) {
    loop.post(scheduler -> scheduler.dag().releaseShuffle(shuffleId));
  }

  private void dropBroadcast(long id) {
    loop.post(scheduler -> backend.drop(BlockKind.BROADCAST, id));
  }

  /**
   * Puts a local file or directory into every executor's working directory, before any later task
   * runs. It must stay where it is. An executor in this JVM shares the driver's files already.
   */
  public void addFile(Path file, String name) throws IOException {
    share(blocks.share(file, name, false));
  }

  /** Like {@link #addFile}, but onto the class path. */
  public void addJar(Path jar) throws IOException {
    share(blocks.share(jar, String.valueOf(jar.getFileName()), true));
  }

  private void share(List<SharedFile> files) {
    loop.post(scheduler -> files.forEach(backend::share));
  }

  public EventBus events() {
    return bus;
  }

  /** The listener first hears of the application's start and of the live executors. */
  public void addListener(EventListener listener) {
    bus.addListener(listener);
  }

  public void removeListener(EventListener listener) {
    bus.removeListener(listener);
  }

  /** Fails the jobs that remain, ends the executors, and lets the listeners finish. */
  public void stop() {
    if (stopped.getAndSet(true)) {
      return;
    }
    Failure failure = jobs.refusal();
    jobs.refuseAll(new Failure("Job cancelled because SparkContext was shut down"));
    // An interrupted program must still give up its containers.
    boolean interrupted = Thread.interrupted();
    try {
      try {
        deployment.stop(failure == null ? null : failure.message(), this::dismissExecutors);
      } finally {
        bus.post(new Event.ApplicationEnded(System.currentTimeMillis()));
        bus.close();
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Driver.class).warn("Cannot remove the local files", e);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void dismissExecutors() {
    CompletableFuture<Boolean> dismissed = new CompletableFuture<>();
    loop.post(
        scheduler -> {
          backend.dismissAll();
          dismissed.complete(true);
        });
    dismissed.completeOnTimeout(false, LAST_STEP_SECONDS, TimeUnit.SECONDS).join();
  }
}
