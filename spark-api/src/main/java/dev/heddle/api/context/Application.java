package dev.heddle.api.context;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.driver.Driver;
import dev.heddle.driver.JobHandle;
import dev.heddle.metrics.MetricsConfiguration;
import dev.heddle.monitoring.Monitor;
import dev.heddle.monitoring.figures.DriverFigures;
import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A started driver, with all that the API keeps beside it. Thread-safe. */
public final class Application {
  private final Settings settings;
  private final ClassLoader loader;

  /** Also has the jars that the program named in its SparkConf. */
  private final ClassLoader completeLoader;

  private final Driver driver;
  private final Monitor monitor;
  private final LocalProperties properties = new LocalProperties();
  private final Datasets datasets = new Datasets();
  private final StatusStore status = new StatusStore();
  private final HadoopAccess hadoop;
  private final Checkpoints checkpoints;
  private final AddedFiles files;
  private @Nullable Executor background;
  private volatile boolean stopped;

  public Application(Settings settings) {
    this.settings = settings;
    this.loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Application.class.getClassLoader());
    DriverStart.Started started = DriverStart.start(settings, loader);
    this.driver = started.driver();
    this.monitor = started.monitor();
    this.hadoop = new HadoopAccess(settings, driver);
    this.checkpoints = new Checkpoints(hadoop, properties);
    this.files = new AddedFiles(hadoop, driver, loader, started.resources());
    driver.addListener(status);
    completeLoader = started.loader();
  }

  /** Call it once there is a SparkEnv, which a site's sinks and sources may ask for. */
  public void startMetrics() {
    MetricsConfiguration metrics = MetricsConfiguration.of(settings, "driver");
    if (!metrics.sinks().isEmpty()) {
      driver.addListener(new DriverFigures(metrics, settings, driver, completeLoader));
    }
  }

  public Settings settings() {
    return settings;
  }

  public ClassLoader loader() {
    return loader;
  }

  public Driver driver() {
    return driver;
  }

  public Monitor monitor() {
    return monitor;
  }

  public LocalProperties properties() {
    return properties;
  }

  public Datasets datasets() {
    return datasets;
  }

  public StatusStore status() {
    return status;
  }

  public HadoopAccess hadoop() {
    return hadoop;
  }

  public Checkpoints checkpoints() {
    return checkpoints;
  }

  public AddedFiles files() {
    return files;
  }

  /** Checks that the closure can be serialized, so that a failure points at the caller's line. */
  public <F> F checked(F closure) {
    driver.codecs().encodeClosure(closure);
    return closure;
  }

  /** The thread that handles the results of jobs that no other thread awaits. It ends when idle. */
  public synchronized Executor background() {
    if (background == null) {
      background =
          new ThreadPoolExecutor(
              0,
              1,
              10,
              TimeUnit.SECONDS,
              new LinkedBlockingQueue<>(),
              work -> {
                // Threads that this one starts for callbacks must not inherit a caller's job group.
                Runnable afresh =
                    () -> {
                      properties.ofThreads().remove();
                      work.run();
                    };
                Thread thread = Daemons.of("heddle-action", afresh);
                thread.setContextClassLoader(loader);
                return thread;
              });
    }
    return background;
  }

  public <T, R> JobHandle<R> submit(Node<T> node, int[] partitions, PartitionAction<T, R> action) {
    return readyForJob().submit(node, partitions, action, properties.all(), properties.callSite());
  }

  /** The delivery must not block. */
  public JobHandle<Void> submitMapStage(Shuffle shuffle, Consumer<ShuffleStatistics> delivery) {
    return readyForJob().submitMapStage(shuffle, delivery, properties.all(), properties.callSite());
  }

  private Driver readyForJob() {
    if (stopped) {
      throw new IllegalStateException("SparkContext has been shutdown");
    }
    files.addSessionsClasses();
    return driver;
  }

  /**
   * Runs a job to its end, and then writes the checkpoints that are due. An interrupt cancels it.
   */
  public <T, R> void run(
      Node<T> node,
      int[] partitions,
      PartitionAction<T, R> action,
      JobHandle.ResultHandler<R> handler) {
    JobHandle<R> job = submit(node, partitions, action);
    try {
      job.await(handler);
    } catch (InterruptedException e) {
      job.cancel("because the thread that waited for it was interrupted");
      throw Unchecked.rethrow(e);
    }
    checkpoints.writeDue(node, this);
  }

  public <T, R> void run(
      Node<T> node, PartitionAction<T, R> action, JobHandle.ResultHandler<R> handler) {
    run(node, range(0, node.partitionCount()), action, handler);
  }

  /** The results, in the order of the partitions given. */
  public <T, R> List<R> results(Node<T> node, int[] partitions, PartitionAction<T, R> action) {
    List<R> results = new ArrayList<>(Collections.nCopies(partitions.length, null));
    run(node, partitions, action, results::set);
    return results;
  }

  public <T, R> List<R> results(Node<T> node, PartitionAction<T, R> action) {
    return results(node, range(0, node.partitionCount()), action);
  }

  public static int[] range(int from, int until) {
    int[] numbers = new int[until - from];
    for (int index = 0; index < numbers.length; index++) {
      numbers[index] = from + index;
    }
    return numbers;
  }

  public boolean isStopped() {
    return stopped;
  }

  public void stop() {
    stopped = true;
    driver.stop();
  }
}
