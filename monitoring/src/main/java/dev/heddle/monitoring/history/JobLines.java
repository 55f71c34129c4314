package dev.heddle.monitoring.history;

import static dev.heddle.monitoring.history.SparkEvents.line;

import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.spark.storage.StorageLevel;

/** The event log's lines for jobs and their stages. */
final class JobLines {
  private record Running(Event.StageSubmitted submitted, Accumulables accumulables) {}

  private final Settings settings;
  private final Map<Integer, Running> running = new HashMap<>();
  private final BitSet succeeded = new BitSet();

  /** For each map stage whose last attempt failed, the number of its next. */
  private final Map<Integer, Integer> nextAttempts = new HashMap<>();

  private int lastStageId = -1;

  JobLines(Settings settings) {
    this.settings = settings;
  }

  Json start(Event.JobStarted started) {
    Map<Integer, Integer> ids = loggedIds(started.stages());
    List<Json> stages = new ArrayList<>();
    for (Event.Stage stage : started.stages()) {
      Running shared = running.get(stage.id());
      if (shared != null) {
        stages.add(stage(shared.submitted()));
      } else if (ids.containsKey(stage.id())) {
        stages.add(
            stage(stage)
                .with("Stage ID", ids.get(stage.id()))
                .with("Stage Attempt ID", nextAttempts.getOrDefault(stage.id(), 0))
                .with(
                    "Parent IDs",
                    stage.parentIds().stream().map(id -> ids.getOrDefault(id, id)).toList()));
      }
    }
    return line("JobStart")
        .with("Job ID", started.jobId())
        .with("Submission Time", started.time())
        .with("Stage Infos", stages)
        .with("Stage IDs", new TreeSet<>(ids.values()))
        .with("Properties", Redaction.apply(started.properties(), settings));
  }

  /**
   * Under its own id, a skipped stage would replace the one that ran. So it takes one of the ids
   * that the scheduler has left unused since the last job, and is left out if none remains.
   */
  private Map<Integer, Integer> loggedIds(List<Event.Stage> stages) {
    TreeSet<Integer> listed = new TreeSet<>();
    stages.forEach(stage -> listed.add(stage.id()));
    Map<Integer, Integer> ids = new HashMap<>();
    int unused = lastStageId;
    for (int id : listed) {
      if (succeeded.get(id)) {
        do {
          unused++;
        } while (listed.contains(unused));
        if (unused < listed.last()) {
          ids.put(id, unused);
        }
      } else {
        ids.put(id, id);
      }
    }
    lastStageId = listed.last();
    return ids;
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
    succeeded.clear(submitted.stage().id());
    nextAttempts.remove(submitted.stage().id());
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
    if (completed.failure() == null) {
      succeeded.set(stage.id());
    } else if (stage.writesShuffle()) {
      nextAttempts.put(stage.id(), stage.attempt() + 1);
    }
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

  /** An inner step is left out, and its children get its parents. */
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
