package dev.heddle.yarn;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.driver.launch.Launch;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/**
 * Ends a client-mode application once: when its driver stops or, failing that, when the JVM exits.
 */
final class ClientModeExit {
  /** What YARN should record. */
  record Verdict(FinalApplicationStatus status, String diagnostics) {
    boolean succeeded() {
      return status == FinalApplicationStatus.SUCCEEDED;
    }

    boolean killed() {
      return status == FinalApplicationStatus.KILLED;
    }
  }

  interface Ending {
    void end(Verdict verdict) throws IOException;
  }

  /** Runs before every hook that closes something needed to end the application. */
  private static final int HOOK_PRIORITY = FileSystem.SHUTDOWN_HOOK_PRIORITY + 2;

  private final Launch launch;
  private final Ending ending;
  private final Runnable hook = this::exiting;
  private boolean ended;

  ClientModeExit(Launch launch, Ending ending) {
    this.launch = launch;
    this.ending = ending;
  }

  /** From now on, the JVM's exit ends the application. */
  void arm() {
    ShutdownHookManager.get().addShutdownHook(hook, HOOK_PRIORITY);
  }

  /** Ends the application first, since stopping the driver fails jobs and changes the verdict. */
  private void exiting() {
    end(FinalStatus.SUCCEEDED, "");
    launch.stopDriver();
  }

  synchronized void end(FinalStatus status, String diagnostics) {
    if (ended) {
      return;
    }
    ended = true;
    try {
      ending.end(verdict(status, diagnostics));
    } catch (IOException | RuntimeException e) {
      System.err.println("Warning: could not end the application tidily: " + e.getMessage());
    }
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(hook);
    }
  }

  /** The status to record. A failed main or a signal overrides the one that the driver gave. */
  private Verdict verdict(FinalStatus status, String diagnostics) {
    Outcome outcome = launch.outcome();
    if (outcome.status() != 0) {
      return new Verdict(FinalApplicationStatus.FAILED, outcome.failure());
    }
    if (ExitCause.current() != ExitCause.PROGRAM) {
      return new Verdict(FinalApplicationStatus.KILLED, "The driver was stopped by a signal.");
    }
    return new Verdict(FinalApplicationStatus.valueOf(status.name()), diagnostics);
  }
}
