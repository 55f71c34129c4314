package dev.heddle.monitoring.console;

import static dev.heddle.driver.text.Quantities.bytes;
import static dev.heddle.driver.text.Quantities.count;
import static dev.heddle.driver.text.Quantities.time;

import dev.heddle.driver.events.Event;
import dev.heddle.driver.text.RootCause;
import dev.heddle.driver.text.Terminal;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.ExecutorState;
import dev.heddle.monitoring.state.Finding;
import dev.heddle.monitoring.state.JobState;
import dev.heddle.monitoring.state.StageState;
import dev.heddle.monitoring.state.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts failures, waits and the end of an application into words. */
public final class Explanations {
  private static final int LONGEST_LINE = 500;
  private static final int FINDINGS_IN_SUMMARY = 5;

  /** A failure's stack trace and explanation need the rest of the screen. */
  private static final int FINDINGS_AFTER_FAILURE = 2;

  private Explanations() {}

  /** Explains a job's failure, root cause first. Empty if the job succeeded or was cancelled. */
  public static Optional<String> failure(ApplicationState state, JobState job) {
    if (job.failure == null || !job.hasFailed()) {
      return Optional.empty();
    }
    String headline = "Job " + job.id + " failed: ";
    StageState stage = failedStage(state, job);
    StageState.TaskFailure first = stage == null ? null : stage.firstFailure().orElse(null);
    // A task's failure is blamed only if the job's own message says that a task ended the job.
    if (stage == null
        || first == null
        || !job.failure.contains("ost recent failure") && !job.failure.contains("not retried")) {
      return Optional.of(
          headline
              + line(job.failure.lines().findFirst().orElse(""))
              + (stage == null ? "" : "\n  in " + stage.label()));
    }
    Event.Task task = first.task();
    String cause =
        state
            .executors
            .find(task.executorId())
            .filter(executor -> !first.trace().contains("\n\tat ") && executor.failure != null)
            .map(
                executor ->
                    "Executor "
                        + executor.id
                        + " was lost. "
                        + RootCause.of(String.valueOf(executor.failure)).exception())
            .orElse(first.cause().exception());
    StringBuilder text = new StringBuilder(headline + line(cause) + place(stage, first));
    if (cause.startsWith(OutOfMemoryError.class.getName())) {
      text.append(
          "\n  Raise spark."
              + (task.executorId().equals("driver") ? "driver" : "executor")
              + ".memory, or use more partitions.");
    }
    return Optional.of(text.toString());
  }

  static String retry(StageState stage, StageState.TaskFailure first) {
    return "Warning: a task was retried after "
        + line(first.cause().exception())
        + place(stage, first);
  }

  private static String place(StageState stage, StageState.TaskFailure failure) {
    Event.Task task = failure.task();
    StringBuilder text = new StringBuilder();
    failure.cause().userFrame().ifPresent(frame -> text.append("\n  at ").append(line(frame)));
    text.append("\n  in " + stage.label() + ", partition " + task.partition());
    text.append(", on executor " + task.executorId() + " (" + task.host() + ")");
    if (!failure.input().isEmpty()) {
      text.append("\n  reading ").append(line(failure.input()));
    }
    return text.toString();
  }

  /** A job's failure ends its other stages too, so this blames the stage with failed tasks. */
  private static @Nullable StageState failedStage(ApplicationState state, JobState job) {
    Set<Integer> ids = new HashSet<>();
    job.stages.forEach(stage -> ids.add(stage.id()));
    StageState chosen = null;
    for (StageState stage : state.endedStages) {
      if (stage.failure != null
          && stage.end >= job.start
          && ids.contains(stage.stage.id())
          && (chosen == null
              || String.valueOf(job.failure)
                      .contains(Terminal.shorten(stage.failure, 60).replace("...", ""))
                  && stage.totals.failed > 0)) {
        chosen = stage;
      }
    }
    return chosen;
  }

  private static String line(String text) {
    return Terminal.phrase(text, LONGEST_LINE);
  }

  static String executorFailure(ApplicationState state, Event.ExecutorFailed failed) {
    ExecutorState executor = state.executors.find(failed.executorId()).orElse(null);
    Event.ExecutorLaunched launch = executor == null ? null : executor.launch;
    return "Executor "
        + failed.executorId()
        + (executor == null ? "" : " on " + executor.host)
        + (executor == null || executor.added == 0 ? " died at launch: " : " died: ")
        + failed.diagnostics().replace("\n", "\n  ")
        + (launch == null ? "" : "\n  Logs: " + launch.logAddress());
  }

  static String silentExecutor(Event.ExecutorLaunched launch, long now) {
    return "Waiting for executor "
        + launch.executorId()
        + ", started on "
        + launch.host()
        + " "
        + time(now - launch.time())
        + " ago, to reach the driver at "
        + launch.driverAddress()
        + ". It may still be fetching files. If that host cannot reach the address, set spark.driver.host or use --deploy-mode cluster."
        + "\n  Logs: "
        + launch.logAddress();
  }

  static String summary(ApplicationState state) {
    Totals totals = state.totals;
    StringBuilder text = new StringBuilder("Ran ");
    text.append(count(state.jobCount, "job")).append(ofWhichFailed(state.failedJobCount));
    text.append(", ").append(count(state.stageCount, "stage"));
    text.append(" and ")
        .append(count(totals.succeeded + totals.failed, "task"))
        .append(ofWhichFailed(totals.failed));
    text.append(" in ").append(time(state.end - state.start));
    appendVolume(text, "read", totals.inputBytes);
    appendVolume(text, "shuffled", totals.shuffleWriteBytes);
    appendVolume(text, "spilled", totals.spilledBytes);
    appendVolume(text, "wrote", totals.outputBytes);
    text.append('.');
    List<Finding> findings = state.findings(state.end);
    int shown = state.failedJobCount > 0 ? FINDINGS_AFTER_FAILURE : FINDINGS_IN_SUMMARY;
    for (Finding finding : findings.subList(0, Math.min(findings.size(), shown))) {
      text.append("\n  " + finding.title() + ": " + finding.detail() + "\n    " + finding.remedy());
    }
    if (findings.size() > shown) {
      text.append(
          "\n  The UI and --report have " + count(findings.size() - shown, "more finding") + ".");
    }
    return text.toString();
  }

  private static String ofWhichFailed(long failed) {
    return failed == 0 ? "" : " (" + failed + " failed)";
  }

  private static void appendVolume(StringBuilder text, String verb, long volume) {
    if (volume > 0) {
      text.append("; ").append(verb).append(' ').append(bytes(volume));
    }
  }
}
