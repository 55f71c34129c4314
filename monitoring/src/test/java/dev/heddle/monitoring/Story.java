package dev.heddle.monitoring;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.console.Narrator;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.Finding;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.scheduler.model.Locality;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.storage.StorageLevel;

/** Tells an application's state a made-up series of events, on a clock of its own. */
public final class Story {
  public final ApplicationState state;
  public final Narrator narrator;
  public final List<String> said = new ArrayList<>();
  public long now = 1_000_000;
  private int nextStage;
  private long nextTask;

  /** An application on YARN, with one executor. */
  public Story(int slots, Map<String, String> given) {
    Map<String, String> settings = new HashMap<>(given);
    settings.put("spark.master", "yarn");
    state = new ApplicationState(new Settings(settings));
    narrator = new Narrator(state);
    tell(new Event.ApplicationStarted(now, "application_1_0001", null, settings));
    tell(new Event.ExecutorAdded(now, "1", "node", slots));
  }

  public Story(int slots) {
    this(slots, Map.of());
  }

  public void tell(Event event) {
    state.apply(event);
    narrator.about(event).ifPresent(said::add);
  }

  public static Event.Dataset dataset(
      int id, int partitions, StorageLevel level, Integer... parents) {
    return new Event.Dataset(
        id, "MapRDD", null, partitions, List.of(parents), level, new CallSite(), null);
  }

  /** Starts a job of one stage, with the same id, over datasets of its own. */
  public Event.Stage begin(String name, int tasks) {
    return begin(name, dataset(1000 + nextStage, tasks, null));
  }

  public Event.Stage begin(String name, Event.Dataset... datasets) {
    int tasks = datasets[datasets.length - 1].partitions();
    Event.Stage stage =
        new Event.Stage(nextStage++, 0, name, tasks, List.of(), false, List.of(datasets));
    tell(new Event.JobStarted(now, stage.id(), List.of(stage), List.of(stage), Map.of(), Map.of()));
    tell(new Event.StageSubmitted(now, stage));
    return stage;
  }

  public Event.Task start(Event.Stage stage, int partition) {
    Event.Task task =
        new Event.Task(
            nextTask++,
            stage.id(),
            0,
            false,
            partition,
            partition,
            0,
            "1",
            "node",
            Locality.ANY,
            false,
            now);
    tell(new Event.TaskStarted(now, task));
    return task;
  }

  public void run(Event.Stage stage, int partition, long millis) {
    run(stage, partition, millis, Metrics.newBuilder());
  }

  public void run(Event.Stage stage, int partition, long millis, Metrics.Builder metrics) {
    Event.Task task = start(stage, partition);
    now += millis;
    tell(
        new Event.TaskEnded(
            now,
            task,
            Event.TaskEnding.SUCCEEDED,
            "",
            millis * 1_000_000,
            0,
            metrics.build(),
            "",
            List.of(),
            List::of,
            List::of,
            () -> null));
  }

  public void fail(Event.Stage stage, int partition, String trace) {
    Event.Task task = start(stage, partition);
    tell(
        new Event.TaskEnded(
            ++now,
            task,
            Event.TaskEnding.FAILED,
            trace,
            1,
            0,
            Metrics.getDefaultInstance(),
            "",
            List.of(),
            List::of,
            List::of,
            () -> null));
  }

  public void end(Event.Stage stage, String failure) {
    tell(new Event.StageCompleted(now, stage, failure));
    tell(new Event.JobEnded(now, stage.id(), failure, () -> null));
  }

  /** Runs every task of a stage, one after another, and ends its job. */
  public void complete(Event.Stage stage, long millisEach) {
    for (int partition = 0; partition < stage.taskCount(); partition++) {
      run(stage, partition, millisEach);
    }
    end(stage, null);
  }

  public List<Finding> findings() {
    return state.findings(now);
  }
}
