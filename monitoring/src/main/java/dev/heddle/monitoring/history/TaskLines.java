package dev.heddle.monitoring.history;

import static dev.heddle.monitoring.history.SparkEvents.line;

import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.json.Json;
import dev.heddle.protocol.wire.Metrics;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The event log's lines for tasks. */
final class TaskLines {
  private static final Pattern EXCEPTION = Pattern.compile("([\\w.$]+)(?:: (.*))?");

  private TaskLines() {}

  static Json start(Event.Task task) {
    return about(task, "TaskStart")
        .with("Task Info", task(task, 0, Event.TaskEnding.SUCCEEDED, List.of()));
  }

  static Json end(Event.TaskEnded ended, List<Json> accumulables) {
    Event.Task task = ended.task();
    return about(task, "TaskEnd")
        .with("Task Type", task.writesShuffle() ? "ShuffleMapTask" : "ResultTask")
        .with("Task End Reason", reason(ended))
        .with("Task Info", task(task, ended.time(), ended.ending(), accumulables))
        .with("Task Metrics", metrics(ended));
  }

  private static Json about(Event.Task task, String type) {
    return line(type)
        .with("Stage ID", task.stageId())
        .with("Stage Attempt ID", task.stageAttempt());
  }

  private static Json task(
      Event.Task task, long finishTime, Event.TaskEnding ending, List<Json> accumulables) {
    return new Json()
        .with("Task ID", task.id())
        .with("Index", task.index())
        .with("Attempt", task.attempt())
        .with("Partition ID", task.partition())
        .with("Launch Time", task.launchTime())
        .with("Executor ID", task.executorId())
        .with("Host", task.host())
        .with("Locality", task.locality().name())
        .with("Speculative", task.speculative())
        .with("Getting Result Time", 0)
        .with("Finish Time", finishTime)
        .with("Failed", ending.isFailure())
        .with("Killed", ending.isWithdrawal())
        .with("Accumulables", accumulables);
  }

  private static Json metrics(Event.TaskEnded ended) {
    Metrics metrics = ended.metrics();
    return new Json()
        .with("Executor Deserialize Time", 0)
        .with("Executor Run Time", ended.runNanos() / 1_000_000)
        .with("Result Size", ended.resultBytes())
        .with("JVM GC Time", metrics.getGcMillis())
        .with("Result Serialization Time", 0)
        .with("Memory Bytes Spilled", metrics.getSpilledBytes())
        .with("Disk Bytes Spilled", metrics.getSpilledBytes())
        .with(
            "Shuffle Read Metrics",
            new Json()
                .with("Remote Blocks Fetched", 0)
                .with("Local Blocks Fetched", 0)
                .with("Fetch Wait Time", metrics.getFetchWaitNanos() / 1_000_000)
                .with("Remote Bytes Read", metrics.getShuffleRemoteBytes())
                .with(
                    "Local Bytes Read",
                    metrics.getShuffleReadBytes() - metrics.getShuffleRemoteBytes())
                .with("Total Records Read", metrics.getShuffleReadRecords()))
        .with(
            "Shuffle Write Metrics",
            new Json()
                .with("Shuffle Bytes Written", metrics.getShuffleWriteBytes())
                .with("Shuffle Write Time", 0)
                .with("Shuffle Records Written", metrics.getShuffleWriteRecords()))
        .with(
            "Input Metrics",
            new Json()
                .with("Bytes Read", metrics.getInputBytes())
                .with("Records Read", metrics.getInputRecords()))
        .with(
            "Output Metrics",
            new Json()
                .with("Bytes Written", metrics.getOutputBytes())
                .with("Records Written", metrics.getOutputRecords()));
  }

  private static Json reason(Event.TaskEnded ended) {
    return switch (ended.ending()) {
      case SUCCEEDED -> new Json().with("Reason", "Success");
      case KILLED, COMMIT_DENIED ->
          new Json()
              .with("Reason", "TaskKilled")
              .with("Kill Reason", "The driver no longer needed this attempt");
      case EXECUTOR_LOST ->
          new Json()
              .with("Reason", "ExecutorLostFailure")
              .with("Executor ID", ended.task().executorId())
              .with("Loss Reason", ended.failure());
      case FETCH_FAILED ->
          new Json()
              .with("Reason", "FetchFailed")
              .with("Shuffle ID", -1)
              .with("Map ID", -1)
              .with("Reduce ID", ended.task().partition())
              .with("Message", ended.failure());
      case FAILED -> exceptionFailure(ended.failure());
    };
  }

  private static Json exceptionFailure(String trace) {
    Matcher head = EXCEPTION.matcher(trace);
    boolean named = head.lookingAt();
    return new Json()
        .with("Reason", "ExceptionFailure")
        .with("Class Name", named ? head.group(1) : "")
        .with("Description", Objects.toString(named ? head.group(2) : null, ""))
        .with("Stack Trace", List.of())
        .with("Full Stack Trace", trace)
        .with("Accumulator Updates", List.of());
  }
}
