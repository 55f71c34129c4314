package dev.heddle.driver.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.jvm.LastHook;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.logging.RollingOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * What a program that failed leaves on standard error: a short stack trace and, as the JVM's last
 * output, the lines that explain it. Thread-safe.
 */
public final class Epilogue {
  /** What the file with the whole trace is called among a container's logs. */
  public static final String LOG_NAME = "failure";

  private static final int REMEMBERED_JOBS = 20;
  private static final int LONGEST_LINE = 500;

  private record FailedJob(String failure, String explanation) {
    /** Whether a trace is due to this job: it repeats the failure, or is the task's exception. */
    boolean caused(String trace, RootCause root) {
      return trace.contains(failure.lines().findFirst().orElse(""))
          || failure.contains(root.exception());
    }
  }

  /** The jobs that failed, latest first. */
  private static final Deque<FailedJob> JOBS = new ArrayDeque<>();

  private Epilogue() {}

  /** Keeps the explanation of a job's failure, in case the program dies of it. */
  public static synchronized void jobFailed(String failure, String explanation) {
    JOBS.addFirst(new FailedJob(failure, explanation));
    if (JOBS.size() > REMEMBERED_JOBS) {
      JOBS.removeLast();
    }
  }

  /** Tells how main ended, unless it succeeded. */
  public static void tell(Outcome outcome) {
    if (outcome.thrown().isEmpty()) {
      System.err.print(Terminal.plain(outcome.failure()));
      return;
    }
    Throwable thrown = outcome.thrown().get();
    Optional<String> unsupported = UnsupportedApi.explain(thrown).map(reason -> "Error: " + reason);
    unsupported.ifPresent(Terminal::say);
    Terminal.say(String.join("\n", ShortTrace.of(thrown)));
    Terminal.say(keep(outcome.failure()));
    LastHook.add(() -> Terminal.say(unsupported.orElseGet(() -> explain(outcome.failure()))));
  }

  private static synchronized String explain(String trace) {
    RootCause root = RootCause.of(trace.replaceFirst("^Exception in thread \"main\" ", ""));
    for (FailedJob job : JOBS) {
      if (job.caused(trace, root)) {
        return job.explanation();
      }
    }
    return "The program failed: "
        + Terminal.phrase(root.exception(), LONGEST_LINE)
        + root.userFrame().map(frame -> "\n  at " + frame).orElse("");
  }

  /** Returns the line that says where the trace is, or the trace itself if it cannot be kept. */
  private static String keep(String trace) {
    String logs = System.getProperty(RollingOutput.LOG_DIRECTORY);
    try {
      Path file =
          logs == null ? Files.createTempFile("heddle-failure-", ".txt") : Path.of(logs, LOG_NAME);
      Files.write(file, Terminal.plain(trace).getBytes(UTF_8));
      return "The whole stack trace is in "
          + (logs == null ? file : "the logs that spark-submit --logs prints.");
    } catch (IOException e) {
      return "The whole stack trace, which could not be saved (" + e + "):\n" + trace;
    }
  }
}
