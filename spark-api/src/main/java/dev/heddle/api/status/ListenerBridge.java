package dev.heddle.api.status;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventListener;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.Success$;
import org.apache.spark.TaskEndReason;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.cluster.ExecutorInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** Tells a Spark listener of the driver's events. */
final class ListenerBridge implements EventListener {
  /** A stage attempt that is running, with the sum of what its tasks have done. */
  private record Attempt(long submitted, TaskMetrics metrics) {}

  private final SparkListenerInterface listener;
  private final SparkContext context;
  private final long since;
  private final Map<Integer, Event.JobStarted> jobs = new TreeMap<>();
  private final Map<Integer, Attempt> attempts = new HashMap<>();

  /** Unless {@code since} is 0, the application's start and earlier executors are left out. */
  ListenerBridge(SparkListenerInterface listener, SparkContext context, long since) {
    this.listener = listener;
    this.context = context;
    this.since = since;
  }

  @Override
  public void onEvent(Event event) {
    Thread.currentThread().setContextClassLoader(context.application().loader());
    if (event instanceof Event.TaskStarted started) {
      listener.onTaskStart(
          new SparkListenerTaskStart(
              started.task().stageId(),
              started.task().stageAttempt(),
              new TaskInfo(started.task(), null)));
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.StageSubmitted submitted) {
      attempts.put(submitted.stage().id(), new Attempt(submitted.time(), TaskMetrics.empty()));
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
              sequence(started.stages().stream().<Object>map(Event.Stage::id).toList()),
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
    } else if (event instanceof Event.ExecutorAdded added && added.time() >= since) {
      listener.onExecutorAdded(
          new SparkListenerExecutorAdded(
              added.time(), added.executorId(), new ExecutorInfo(added.host(), added.cores())));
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
              Option.apply(started.attemptId())));
    } else if (event instanceof Event.ApplicationEnded ended) {
      listener.onApplicationEnd(new SparkListenerApplicationEnd(ended.time()));
    }
  }

  private void taskEnded(Event.TaskEnded ended) {
    Event.Task task = ended.task();
    TaskMetrics metrics = TaskMetrics.of(ended);
    attempts.computeIfPresent(
        task.stageId(),
        (id, attempt) -> new Attempt(attempt.submitted(), attempt.metrics().plus(metrics)));
    TaskEndReason reason =
        ended.ending() == Event.TaskEnding.SUCCEEDED
            ? Success$.MODULE$
            : new Failed(ended.failure(), ended.ending());
    listener.onTaskEnd(
        new SparkListenerTaskEnd(
            task.stageId(),
            task.stageAttempt(),
            task.writesShuffle() ? "ShuffleMapTask" : "ResultTask",
            reason,
            new TaskInfo(task, ended),
            metrics));
  }

  private record Failed(String toErrorString, Event.TaskEnding ending) implements TaskFailedReason {
    @Override
    public String toString() {
      return ending + ": " + toErrorString;
    }
  }

  private StageInfo describe(Event.Stage stage, Event.@Nullable StageCompleted completed) {
    Attempt attempt = attempts.get(stage.id());
    return new StageInfo(
        stage.id(),
        stage.attempt(),
        stage.name(),
        stage.taskCount(),
        sequence(List.<Object>copyOf(stage.parentIds())),
        Option.apply(attempt == null ? null : attempt.submitted()),
        Option.apply(completed == null ? null : completed.time()),
        Option.apply(completed == null ? null : completed.failure()),
        attempt == null ? TaskMetrics.empty() : attempt.metrics());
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
