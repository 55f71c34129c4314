package dev.heddle.monitoring.history;

import static dev.heddle.monitoring.history.SparkEvents.line;

import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.JobProperties;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.storage.StorageLevel;

/** The event log's lines for jobs and their stages. */
final class JobLines {
  private record Running(Event.StageSubmitted submitted, Accumulables accumulables) {}

  private final Settings settings;
  private final Map<Integer, Running> running = new HashMap<>();

  JobLines(Settings settings) {
    this.settings = settings;
  }

  Json start(Event.JobStarted started) {
    List<Json> stages = new ArrayList<>();
    for (Event.Stage stage : started.listed()) {
      Running shared = running.get(stage.id());
      stages.add(shared == null ? stage(stage) : stage(shared.submitted()));
    }
    return line("JobStart")
        .with("Job ID", started.jobId())
        .with("Submission Time", started.time())
        .with("Stage Infos", stages)
        .with("Stage IDs", started.listed().stream().map(Event.Stage::id).sorted().toList())
        .with("Properties", properties(started.properties()));
  }

  /** The query's id is never redacted, since the SQL tab finds a job's query by it. */
  private Map<String, String> properties(Map<String, String> given) {
    Map<String, String> shown = Redaction.apply(given, settings);
    shown.computeIfPresent(JobProperties.QUERY, (key, masked) -> given.get(key));
    return shown;
  }

  static Json end(Event.JobEnded ended) {
    Json result = new Json().with("Result", ended.failure() == null ? "JobSucceeded" : "JobFailed");
    if (ended.failure() != null) {
      result.with(
          "Exception", new Json().with("Message", ended.failure()).with("Stack Trace", List.of()));
    }
    return line("JobEnd")
        .with("Job ID", ended.jobId())
        .with("Completion Time", ended.time())
        .with("Job Result", result);
  }

  Json stageSubmitted(Event.StageSubmitted submitted) {

    running.put(submitted.stage().id(), new Running(submitted, new Accumulables()));
    return line("StageSubmitted")
        .with("Stage Info", stage(submitted))
        .with("Properties", new Json());
  }

  /** Adds a task's updates to its stage's accumulators, and describes them. */
  List<Json> accumulate(Event.TaskEnded ended) {
    Running stage = running.get(ended.task().stageId());
    return stage == null || stage.submitted().stage().attempt() != ended.task().stageAttempt()
        ? List.of()
        : stage.accumulables().add(ended);
  }

  Json stageCompleted(Event.StageCompleted completed) {
    Event.Stage stage = completed.stage();
    Json info =
        stage(stage)
            .with("Completion Time", completed.time())
            .with("Failure Reason", completed.failure());
    Running run = running.remove(stage.id());
    if (run != null) {
      info.with("Submission Time", run.submitted().time())
          .with("Accumulables", run.accumulables().totals());
    }
    return line("StageCompleted").with("Stage Info", info);
  }

  private static Json stage(Event.StageSubmitted submitted) {
    return stage(submitted.stage()).with("Submission Time", submitted.time());
  }

  private static Json stage(Event.Stage stage) {
    return new Json()
        .with("Stage ID", stage.id())
        .with("Stage Attempt ID", stage.attempt())
        .with("Stage Name", stage.callSite())
        .with("Number of Tasks", stage.taskCount())
        .with("RDD Info", datasets(stage))
        .with("Parent IDs", stage.parentIds())
        .with("Details", "")
        .with("Accumulables", List.of());
  }

  /** An operator's inner nodes are left out, and their children are shown with their parents. */
  private static List<Json> datasets(Event.Stage stage) {
    List<Json> shown = new ArrayList<>();
    Map<Integer, List<Integer>> standIns = new HashMap<>();
    for (Event.Dataset dataset : stage.datasets()) {
      List<Integer> parentIds =
          dataset.parentIds().stream()
              .flatMap(id -> standIns.getOrDefault(id, List.of(id)).stream())
              .distinct()
              .toList();
      if (dataset.isInner()) {
        standIns.put(dataset.id(), parentIds);
      } else {
        shown.add(dataset(dataset, parentIds));
      }
    }
    return shown;
  }

  private static Json dataset(Event.Dataset dataset, List<Integer> parentIds) {
    StorageLevel level = Objects.requireNonNullElse(dataset.level(), StorageLevel.NONE());
    return new Json()
        .with("RDD ID", dataset.id())
        .with("Name", Objects.requireNonNullElse(dataset.name(), dataset.kind()))
        .with("Scope", dataset.scope())
        .with("Callsite", dataset.callSite().toString())
        .with("Parent IDs", parentIds)
        .with(
            "Storage Level",
            new Json()
                .with("Use Disk", level.useDisk())
                .with("Use Memory", level.useMemory())
                .with("Use Off Heap", level.useOffHeap())
                .with("Deserialized", level.deserialized())
                .with("Replication", level.replication()))
        .with("Number of Partitions", dataset.partitions())
        .with("Number of Cached Partitions", 0)
        .with("Memory Size", 0)
        .with("Disk Size", 0);
  }
}
