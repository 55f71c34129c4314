package dev.heddle.monitoring.console;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Quantities;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.ExecutorState;
import dev.heddle.monitoring.state.JobState;
import dev.heddle.monitoring.state.StageState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides what a driver says and when. Callers hold the state's lock, and print afterwards. */
public final class Narrator {
  private static final long BAR_AFTER_MILLIS = 500;
  private static final long FIRST_LINE_MILLIS = 10_000;
  private static final long LINE_INTERVAL_MILLIS = 30_000;
  private static final long SILENT_EXECUTOR_MILLIS = 7000;

  private static final int BAR_WIDTH = 24;
  private static final int STAGES_SHOWN = 5;

  /** A program that catches failures in a loop must not drown its own output. */
  private static final int FAILURES_EXPLAINED = 20;

  private final ApplicationState state;
  private final Retries retries;
  private long nextLineTime;
  private int failures;
  private boolean toldOfSilence;

  public Narrator(ApplicationState state) {
    this.state = state;
    this.retries = new Retries(state);
  }

  /** What to say of an event, which must have been applied to the state already. */
  public Optional<String> about(Event event) {
    if (event instanceof Event.TaskEnded ended) {
      if (ended.ending() == Event.TaskEnding.FAILED) {
        retries.taskThrew(ended);
      }
      return Optional.empty();
    }
    if (event instanceof Event.JobEnded ended) {
      if (ended.failure() == null) {
        return retries.afterSuccess();
      }
      retries.jobFailed();
      JobState job = state.endedJobs.peekLast();
      Optional<String> explanation =
          job == null || job.id != ended.jobId()
              ? Optional.empty()
              : Explanations.failure(state, job);
      if (explanation.isPresent()) {
        Epilogue.jobFailed(ended.failure(), explanation.get());
      }
      return explanation.flatMap(this::rationed);
    }
    if (event instanceof Event.StageCompleted completed && completed.failure() == null) {
      return retries.afterSuccess();
    }
    if (event instanceof Event.Waiting waiting) {
      return Optional.of(waiting.explanation());
    }
    if (event instanceof Event.ExecutorFailed failed) {
      return rationed(Explanations.executorFailure(state, failed));
    }
    return event instanceof Event.ApplicationEnded
        ? Optional.of(Explanations.summary(state))
        : Optional.empty();
  }

  private Optional<String> rationed(String explanation) {
    if (failures == FAILURES_EXPLAINED) {
      return Optional.empty();
    }
    failures++;
    return Optional.of(
        explanation
            + (failures == FAILURES_EXPLAINED ? "\nFurther failures appear only in the UI." : ""));
  }

  /**
   * Tells, once each, of a stage that retries its tasks and of an executor that is slow to
   * register.
   */
  public Optional<String> waiting(long now) {
    Optional<String> retry = retries.dueAt(now);
    if (retry.isPresent()) {
      return retry;
    }
    for (ExecutorState executor : state.executors.all()) {
      Event.ExecutorLaunched launch = executor.launch;
      if (!toldOfSilence
          && launch != null
          && executor.added == 0
          && executor.removed == 0
          && now - launch.time() >= SILENT_EXECUTOR_MILLIS) {
        toldOfSilence = true;
        return Optional.of(Explanations.silentExecutor(launch, now));
      }
    }
    return Optional.empty();
  }

  /** For a terminal: a bar for each stage that has run for long enough to be seen. */
  public List<String> bars(long now) {
    return progress(now, BAR_AFTER_MILLIS, true);
  }

  /** For a log: now and then, a line for each long stage. */
  public List<String> lines(long now) {
    List<String> lines = now < nextLineTime ? List.of() : progress(now, FIRST_LINE_MILLIS, false);
    if (!lines.isEmpty()) {
      nextLineTime = now + LINE_INTERVAL_MILLIS;
    }
    return lines;
  }

  private List<String> progress(long now, long leastMillis, boolean withBar) {
    List<String> lines = new ArrayList<>();
    for (StageState stage : state.runningStages.values()) {
      if (now - stage.start < leastMillis) {
        break;
      }
      if (lines.size() == STAGES_SHOWN) {
        lines.add(
            "and " + Quantities.count(state.runningStages.size() - STAGES_SHOWN, "more stage"));
        break;
      }
      int tasks = Math.max(1, stage.stage.taskCount());
      long done = Math.min(tasks, stage.totals.succeeded);
      int filled = (int) (BAR_WIDTH * done / tasks);
      String bar = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
      lines.add(
          (withBar ? bar : "")
              + Quantities.number(done)
              + "/"
              + Quantities.number(tasks)
              + " tasks, "
              + stage.totals.running
              + " running"
              + (stage.totals.failed == 0 ? "" : ", " + stage.totals.failed + " failed")
              + ", "
              + Quantities.time(now - stage.start)
              + ": "
              + stage.label());
    }
    return lines;
  }
}
