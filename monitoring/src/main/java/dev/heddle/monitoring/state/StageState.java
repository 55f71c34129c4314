package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.RootCause;
import dev.heddle.driver.text.Terminal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at a stage. */
public final class StageState {
  /**
   * A task attempt that failed.
   *
   * @param input the file that it was reading, or empty
   */
  public record TaskFailure(Event.Task task, RootCause cause, String trace, String input) {
    public static TaskFailure of(Event.TaskEnded ended) {
      String trace = ended.failure();
      return new TaskFailure(
          ended.task(), RootCause.of(trace), Excerpts.ofTrace(trace), ended.input());
    }
  }

  public final Event.Stage stage;
  public final long start;
  public final Totals totals = new Totals();

  /** The run times of the tasks that succeeded. */
  public final Histogram taskMicros = new Histogram();

  /** 0 while it runs. */
  public long end;

  public @Nullable String failure;

  /** The first failure of each of the last few partitions that failed. */
  private final Map<Integer, TaskFailure> failures = new LinkedHashMap<>(0);

  private int lastFailedPartition;
  private @Nullable TaskFailure firstFailure;

  /** Kept only while the stage runs, since an event may hold much memory. */
  Event.@Nullable TaskEnded slowest;

  long recordsRead;

  /** Whether another stage ran at the same time. */
  boolean overlapped;

  StageState(Event.Stage stage, long start) {
    this.stage = Excerpts.of(stage);
    this.start = start;
  }

  boolean ran(Event.Task task) {
    return stage.id() == task.stageId() && stage.attempt() == task.stageAttempt();
  }

  void add(Event.TaskEnded ended) {
    totals.add(ended);
    if (end != 0) {
      return;
    }
    if (ended.ending() == Event.TaskEnding.SUCCEEDED) {
      taskMicros.add(ended.runNanos() / 1000);
      recordsRead += recordsRead(ended);
      if (slowest == null || ended.runNanos() > slowest.runNanos()) {
        slowest = ended;
      }
    } else if (ended.ending().isFailure()) {
      lastFailedPartition = ended.task().partition();
      if (!failures.containsKey(lastFailedPartition)) {
        TaskFailure first = TaskFailure.of(ended);
        failures.put(lastFailedPartition, first);
        firstFailure = Objects.requireNonNullElse(firstFailure, first);

        Excerpts.keepLast(failures, Excerpts.FAILED_PARTITIONS);
      }
    }
  }

  void complete(long time, @Nullable String reason) {
    end = time;
    if (reason != null) {
      failure = Excerpts.ofTrace(reason);
      // Other partitions may have failed earlier and recovered.
      firstFailure = failures.getOrDefault(lastFailedPartition, firstFailure);
    }
    failures.clear();
  }

  /** For a stage that failed, the first failure of the partition that brought it down. */
  public Optional<TaskFailure> firstFailure() {
    return Optional.ofNullable(firstFailure);
  }

  static long recordsRead(Event.TaskEnded ended) {
    return ended.metrics().getInputRecords() + ended.metrics().getShuffleReadRecords();
  }

  /** "stage 3 (count at Main.java:20)" */
  public String label() {
    return "stage " + stage.id() + " (" + Terminal.phrase(stage.callSite(), 80) + ")";
  }
}
