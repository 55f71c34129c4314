package dev.heddle.master.monitoring.history;

import static dev.heddle.master.monitoring.text.Json.object;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.events.Event;
import dev.heddle.protocol.wire.Metrics;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Translates Heddle's events into the JSON objects of Spark's event log. */
final class SparkEvents {
  /** The release whose format this is. */
  private static final String FORMAT_VERSION = "4.3.0";

  private static final Pattern EXCEPTION = Pattern.compile("([\\w.$]+)(?:: (.*))?");

  private final Settings settings;
  private final String user;
  private final Map<String, String> logAddresses = new HashMap<>();
  private final Map<Integer, Long> stageStarts = new HashMap<>();
  private final BitSet completedStages = new BitSet();

  SparkEvents(Settings settings, String user) {
    this.settings = settings;
    this.user = user;
  }

  List<Map<String, ?>> translate(Event event) {
    if (event instanceof Event.TaskStarted started) {
      return List.of(
          with(
              taskEvent("TaskStart", started.task()),
              "Task Info",
              task(started.task(), 0, Event.TaskEnding.SUCCEEDED)));
    } else if (event instanceof Event.TaskEnded ended) {
      return List.of(taskEnd(ended));
    } else if (event instanceof Event.StageSubmitted submitted) {
      completedStages.clear(submitted.stage().id());
      stageStarts.put(submitted.stage().id(), event.time());
      return List.of(
          event(
              "StageSubmitted",
              "Stage Info",
              with(stage(submitted.stage()), "Submission Time", event.time()),
              "Properties",
              object()));
    } else if (event instanceof Event.StageCompleted completed) {
      completedStages.set(completed.stage().id());
      return List.of(
          event(
              "StageCompleted",
              "Stage Info",
              with(
                  stage(completed.stage()),
                  "Submission Time",
                  stageStarts.remove(completed.stage().id()),
                  "Completion Time",
                  event.time(),
                  "Failure Reason",
                  completed.failure())));
    } else if (event instanceof Event.JobStarted started) {
      // Spark gives a skipped stage a new id. Under its old one, it would replace the stage that
      // ran.
      List<Event.Stage> stages =
          started.stages().stream().filter(stage -> !completedStages.get(stage.id())).toList();
      return List.of(
          event(
              "JobStart",
              "Job ID",
              started.jobId(),
              "Submission Time",
              event.time(),
              "Stage Infos",
              stages.stream().map(SparkEvents::stage).toList(),
              "Stage IDs",
              stages.stream().map(Event.Stage::id).toList(),
              "Properties",
              Redaction.apply(started.properties(), settings)));
    } else if (event instanceof Event.JobEnded ended) {
      return List.of(
          event(
              "JobEnd",
              "Job ID",
              ended.jobId(),
              "Completion Time",
              event.time(),
              "Job Result",
              ended.failure() == null
                  ? object("Result", "JobSucceeded")
                  : object(
                      "Result",
                      "JobFailed",
                      "Exception",
                      object("Message", ended.failure(), "Stack Trace", List.of()))));
    }
    return translateLifecycle(event);
  }

  private List<Map<String, ?>> translateLifecycle(Event event) {
    if (event instanceof Event.ApplicationStarted started) {
      return List.of(
          event("LogStart", "Spark Version", FORMAT_VERSION),
          event(
              "EnvironmentUpdate",
              "JVM Information",
              object(
                  "Java Home",
                  System.getProperty("java.home"),
                  "Java Version",
                  Runtime.version().toString()),
              "Spark Properties",
              Redaction.apply(settings),
              "Hadoop Properties",
              object(),
              "System Properties",
              object(),
              "Metrics Properties",
              object(),
              "Classpath Entries",
              object()),
          event(
              "ApplicationStart",
              "App Name",
              settings.find(ApplicationSettings.NAME).orElse(""),
              "App ID",
              started.applicationId(),
              "Timestamp",
              event.time(),
              "User",
              user,
              "App Attempt ID",
              started.attemptId()));
    } else if (event instanceof Event.ApplicationEnded) {
      return List.of(event("ApplicationEnd", "Timestamp", event.time()));
    } else if (event instanceof Event.ExecutorAdded added) {
      String logs = logAddresses.remove(added.executorId());
      return List.of(
          event(
              "ExecutorAdded",
              "Timestamp",
              event.time(),
              "Executor ID",
              added.executorId(),
              "Executor Info",
              object(
                  "Host",
                  added.host(),
                  "Total Cores",
                  added.cores(),
                  "Log Urls",
                  logs == null
                      ? object()
                      : object("stdout", logs + "/stdout", "stderr", logs + "/stderr"))));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      return List.of(
          event(
              "ExecutorRemoved",
              "Timestamp",
              event.time(),
              "Executor ID",
              removed.executorId(),
              "Removed Reason",
              removed.reason()));
    } else if (event instanceof Event.DatasetReleased released) {
      return List.of(event("UnpersistRDD", "RDD ID", released.datasetId()));
    } else if (event instanceof Event.ExecutorLaunched launched) {
      logAddresses.put(launched.executorId(), launched.logAddress());
    }
    return List.of();
  }

  private static Map<String, @Nullable Object> stage(Event.Stage stage) {
    return object(
        "Stage ID",
        stage.id(),
        "Stage Attempt ID",
        stage.attempt(),
        "Stage Name",
        stage.callSite(),
        "Number of Tasks",
        stage.taskCount(),
        "RDD Info",
        stage.datasets().stream().map(SparkEvents::dataset).toList(),
        "Parent IDs",
        stage.parentIds(),
        "Details",
        "",
        "Accumulables",
        List.of());
  }

  private static Map<String, @Nullable Object> dataset(Event.Dataset dataset) {
    StorageLevel level = Objects.requireNonNullElse(dataset.level(), StorageLevel.NONE());
    return object(
        "RDD ID",
        dataset.id(),
        "Name",
        Objects.requireNonNullElse(dataset.name(), dataset.kind()),
        "Callsite",
        dataset.callSite().toString(),
        "Parent IDs",
        dataset.parentIds(),
        "Storage Level",
        object(
            "Use Disk",
            level.useDisk(),
            "Use Memory",
            level.useMemory(),
            "Use Off Heap",
            level.useOffHeap(),
            "Deserialized",
            level.deserialized(),
            "Replication",
            level.replication()),
        "Number of Partitions",
        dataset.partitions(),
        "Number of Cached Partitions",
        0,
        "Memory Size",
        0,
        "Disk Size",
        0);
  }

  private static Map<String, @Nullable Object> taskEvent(String type, Event.Task task) {
    return event(type, "Stage ID", task.stageId(), "Stage Attempt ID", task.stageAttempt());
  }

  private static Map<String, @Nullable Object> task(
      Event.Task task, long finishTime, Event.TaskEnding ending) {
    boolean killed = ending == Event.TaskEnding.KILLED || ending == Event.TaskEnding.COMMIT_DENIED;
    return object(
        "Task ID",
        task.id(),
        "Index",
        task.index(),
        "Attempt",
        task.attempt(),
        "Partition ID",
        task.partition(),
        "Launch Time",
        task.launchTime(),
        "Executor ID",
        task.executorId(),
        "Host",
        task.host(),
        "Locality",
        task.locality().name(),
        "Speculative",
        task.speculative(),
        "Getting Result Time",
        0,
        "Finish Time",
        finishTime,
        "Failed",
        !killed && ending != Event.TaskEnding.SUCCEEDED,
        "Killed",
        killed,
        "Accumulables",
        List.of());
  }

  private static Map<String, @Nullable Object> taskEnd(Event.TaskEnded ended) {
    Event.Task task = ended.task();
    Metrics metrics = ended.metrics();
    return with(
        taskEvent("TaskEnd", task),
        "Task Type",
        task.writesShuffle() ? "ShuffleMapTask" : "ResultTask",
        "Task End Reason",
        reason(ended),
        "Task Info",
        task(task, ended.time(), ended.ending()),
        "Task Metrics",
        object(
            "Executor Deserialize Time",
            0,
            "Executor Run Time",
            ended.runNanos() / 1_000_000,
            "Result Size",
            ended.resultBytes(),
            "JVM GC Time",
            metrics.getGcMillis(),
            "Result Serialization Time",
            0,
            "Memory Bytes Spilled",
            metrics.getSpilledBytes(),
            "Disk Bytes Spilled",
            metrics.getSpilledBytes(),
            "Shuffle Read Metrics",
            object(
                "Remote Blocks Fetched",
                0,
                "Local Blocks Fetched",
                0,
                "Fetch Wait Time",
                metrics.getFetchWaitNanos() / 1_000_000,
                "Remote Bytes Read",
                metrics.getShuffleRemoteBytes(),
                "Local Bytes Read",
                metrics.getShuffleReadBytes() - metrics.getShuffleRemoteBytes(),
                "Total Records Read",
                metrics.getShuffleReadRecords()),
            "Shuffle Write Metrics",
            object(
                "Shuffle Bytes Written",
                metrics.getShuffleWriteBytes(),
                "Shuffle Write Time",
                0,
                "Shuffle Records Written",
                metrics.getShuffleWriteRecords()),
            "Input Metrics",
            object(
                "Bytes Read", metrics.getInputBytes(), "Records Read", metrics.getInputRecords()),
            "Output Metrics",
            object(
                "Bytes Written",
                metrics.getOutputBytes(),
                "Records Written",
                metrics.getOutputRecords())));
  }

  private static Map<String, @Nullable Object> reason(Event.TaskEnded ended) {
    return switch (ended.ending()) {
      case SUCCEEDED -> object("Reason", "Success");
      case KILLED, COMMIT_DENIED ->
          object("Reason", "TaskKilled", "Kill Reason", "The driver no longer needed this attempt");
      case EXECUTOR_LOST ->
          object(
              "Reason",
              "ExecutorLostFailure",
              "Executor ID",
              ended.task().executorId(),
              "Loss Reason",
              ended.failure());
      case FETCH_FAILED ->
          object(
              "Reason",
              "FetchFailed",
              "Shuffle ID",
              -1,
              "Map ID",
              -1,
              "Reduce ID",
              ended.task().partition(),
              "Message",
              ended.failure());
      case FAILED -> exceptionFailure(ended.failure());
    };
  }

  private static Map<String, @Nullable Object> exceptionFailure(String trace) {
    Matcher head = EXCEPTION.matcher(trace);
    boolean named = head.lookingAt();
    return object(
        "Reason",
        "ExceptionFailure",
        "Class Name",
        named ? head.group(1) : "",
        "Description",
        Objects.toString(named ? head.group(2) : null, ""),
        "Stack Trace",
        List.of(),
        "Full Stack Trace",
        trace,
        "Accumulator Updates",
        List.of());
  }

  /** The History Server finds some events by the start of their line, so the type comes first. */
  private static Map<String, @Nullable Object> event(String type, @Nullable Object... fields) {
    return with(object("Event", "SparkListener" + type), fields);
  }

  private static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> object, @Nullable Object... fields) {
    object.putAll(object(fields));
    return object;
  }
}
