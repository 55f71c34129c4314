package dev.heddle.api.status;

import dev.heddle.driver.Driver;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventListener;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.task.Accumulator;
import dev.heddle.types.task.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.cluster.ExecutorInfo;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Tells a Spark listener of the driver's events. */
final class ListenerBridge implements EventListener {
  private static final Figures NOTHING = Figures.zeros();

  /** A stage attempt that is running, with the sum of what its tasks have done. */
  private static final class Attempt {
    final long submitted;
    final Map<Long, Accumulator> accumulators = new HashMap<>();
    Figures sum = NOTHING;

    Attempt(long submitted) {
      this.submitted = submitted;
    }
  }

  private final SparkListenerInterface listener;
  private final SparkContext context;
  private final long since;
  private final Map<Integer, Event.JobStarted> jobs = new TreeMap<>();
  private final Map<Integer, Attempt> attempts = new HashMap<>();
  private final Map<String, String> logAddresses = new HashMap<>();

  /** Unless {@code since} is 0, the application's start and earlier executors are left out. */
  ListenerBridge(SparkListenerInterface listener, SparkContext context, long since) {
    this.listener = listener;
    this.context = context;
    this.since = since;
  }

  @Override
  public boolean wantsTimes() {
    return true;
  }

  @Override
  public void onEvent(Event event) {
    Thread.currentThread().setContextClassLoader(context.application().loader());
    if (event instanceof Event.TaskStarted started) {
      listener.onTaskStart(
          new SparkListenerTaskStart(
              started.task().stageId(),
              started.task().stageAttempt(),
              new TaskInfo(started.task(), null, List.of())));
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.StageSubmitted submitted) {
      attempts.put(submitted.stage().id(), new Attempt(submitted.time()));
      listener.onStageSubmitted(
          new SparkListenerStageSubmitted(
              describe(submitted.stage(), null), propertiesOf(submitted.stage())));
    } else if (event instanceof Event.StageCompleted completed) {
      StageInfo stage = describe(completed.stage(), completed);
      attempts.remove(stage.stageId());
      listener.onStageCompleted(new SparkListenerStageCompleted(stage));
    } else if (event instanceof Event.JobStarted started) {
      jobs.put(started.jobId(), started);
      listener.onJobStart(
          new SparkListenerJobStart(
              started.jobId(),
              started.time(),
              sequence(started.stages().stream().map(stage -> describe(stage, null)).toList()),
              properties(started.properties())));
    } else if (event instanceof Event.JobEnded ended) {
      jobs.remove(ended.jobId());
      String failure = ended.failure();
      listener.onJobEnd(
          new SparkListenerJobEnd(
              ended.jobId(),
              ended.time(),
              failure == null
                  ? JobSucceeded$.MODULE$
                  : new JobFailed(new SparkException(failure))));
    } else if (event instanceof Event.Posted posted) {
      listener.onOtherEvent((SparkListenerEvent) posted.event());
    } else if (event instanceof Event.DatasetReleased released) {
      listener.onUnpersistRDD(new SparkListenerUnpersistRDD(released.datasetId()));
    } else if (event instanceof Event.ExecutorLaunched launched) {
      logAddresses.put(launched.executorId(), launched.logAddress());
    } else if (event instanceof Event.ExecutorAdded added && added.time() >= since) {
      listener.onExecutorAdded(
          new SparkListenerExecutorAdded(
              added.time(),
              added.executorId(),
              new ExecutorInfo(added.host(), added.cores(), logsOf(added.executorId()))));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      listener.onExecutorRemoved(
          new SparkListenerExecutorRemoved(removed.time(), removed.executorId(), removed.reason()));
    } else if (event instanceof Event.ApplicationStarted started && since == 0) {
      listener.onApplicationStart(
          new SparkListenerApplicationStart(
              context.appName(),
              Option.apply(started.applicationId()),
              context.startTime(),
              context.sparkUser(),
              Option.apply(started.attemptId()),
              Option.empty(),
              Option.empty()));
    } else if (event instanceof Event.ApplicationEnded ended) {
      listener.onApplicationEnd(new SparkListenerApplicationEnd(ended.time()));
    }
  }

  private scala.collection.immutable.Map<String, String> logsOf(String executorId) {
    String address = logAddresses.remove(executorId);
    return ScalaCollections.map(
        address == null
            ? Map.of()
            : Map.of("stdout", address + "/stdout", "stderr", address + "/stderr"));
  }

  private void taskEnded(Event.TaskEnded ended) {
    Event.Task task = ended.task();
    Figures figures = TaskEndings.figures(ended);
    List<Accumulator> added =
        ended.accumulators().get().stream()
            .filter(copy -> copy.name().isDefined() && !copy.isZero())
            .toList();
    Attempt attempt = attempts.get(task.stageId());
    if (attempt != null) {
      attempt.sum = Figures.of(figure -> attempt.sum.get(figure) + figures.get(figure));
      added.forEach(copy -> attempt.accumulators.put(copy.id(), copy));
    }
    List<AccumulableInfo> updates =
        added.stream().map(copy -> describe(copy, copy.value())).toList();
    listener.onTaskEnd(
        new SparkListenerTaskEnd(
            task.stageId(),
            task.stageAttempt(),
            task.writesShuffle() ? "ShuffleMapTask" : "ResultTask",
            TaskEndings.reason(ended, updates),
            new TaskInfo(task, ended, updates),
            new TaskMetrics(figures)));
  }

  private AccumulableInfo describe(Accumulator copy, @Nullable Object update) {
    Driver driver = context.application().driver();
    driver.mergeAccumulators();
    return new AccumulableInfo(
        copy.id(),
        copy.name(),
        Option.apply(update),
        Option.apply(driver.accumulators().value(copy.id())),
        false,
        copy.countFailedValues(),
        Option.empty());
  }

  private static RDDInfo describe(Event.Dataset dataset) {
    return new RDDInfo(
        dataset.id(),
        Objects.requireNonNullElse(dataset.name(), dataset.kind()),
        dataset.partitions(),
        Objects.requireNonNullElse(dataset.level(), StorageLevel.NONE()),
        sequence(List.<Object>copyOf(dataset.parentIds())),
        dataset.callSite().toString());
  }

  private StageInfo describe(Event.Stage stage, Event.@Nullable StageCompleted completed) {
    Attempt attempt = attempts.get(stage.id());
    var accumulables = new scala.collection.mutable.HashMap<Object, AccumulableInfo>();
    if (attempt != null) {
      attempt.accumulators.forEach((id, copy) -> accumulables.put(id, describe(copy, null)));
    }
    List<RDDInfo> datasets = new ArrayList<>();
    stage.datasets().forEach(dataset -> datasets.add(describe(dataset)));
    Collections.reverse(datasets);
    return new StageInfo(
        stage.id(),
        stage.attempt(),
        stage.callSite(),
        stage.taskCount(),
        sequence(List.<Object>copyOf(stage.parentIds())),
        Option.apply(attempt == null ? null : attempt.submitted),
        Option.apply(completed == null ? null : completed.time()),
        Option.apply(completed == null ? null : completed.failure()),
        new TaskMetrics(attempt == null ? NOTHING : attempt.sum),
        sequence(datasets),
        stage.callSite(),
        accumulables);
  }

  /** Those of the oldest job that needs the stage. */
  private Properties propertiesOf(Event.Stage stage) {
    return properties(
        jobs.values().stream()
            .filter(job -> job.stages().stream().anyMatch(needed -> needed.id() == stage.id()))
            .findFirst()
            .map(Event.JobStarted::properties)
            .orElse(Map.of()));
  }

  private static Properties properties(Map<String, String> values) {
    Properties properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  private static <T> Seq<T> sequence(List<T> values) {
    return ScalaCollections.list(values);
  }
}
