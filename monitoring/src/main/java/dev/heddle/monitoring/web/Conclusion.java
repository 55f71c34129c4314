package dev.heddle.monitoring.web;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.driver.launch.Launch;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.state.Fate;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tells the report and the open pages how the program ended. That is seldom known when its context
 * stops, since a main that throws closes its context first. Thread-safe.
 */
public final class Conclusion {
  /** The last context's conclusion, from the context's stop until the program's end. */
  private static @Nullable Conclusion pending;

  private final ApplicationState state;
  private final Optional<UiServer> server;
  private final Optional<Path> report;
  private boolean reportIsAnnounced;

  private Conclusion(ApplicationState state, Optional<UiServer> server, Optional<Path> report) {
    this.state = state;
    this.server = server;
    this.report = report;
  }

  /** Takes over the server, which stays open only if a page is watching. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static synchronized void contextStopped(
      ApplicationState state, Optional<Ui.Opened> ui, Optional<Path> report) {
    abandon();
    boolean watched = ui.isPresent() && ui.get().server().isWatched();
    if (ui.isPresent() && !watched) {
      ui.get().server().close();
    }
    if (!watched && report.isEmpty()) {
      return;
    }
    pending = new Conclusion(state, ui.filter(open -> watched).map(Ui.Opened::server), report);
    CompletableFuture<Outcome> main = Launch.current().ending();
    if (!main.isDone()) {
      // Written now as well, since the program may run on for long, or be killed outright.
      pending.writeReport();
    }
    main.thenRun(Conclusion::programEnded);
  }

  /** Main has ended, or the JVM is exiting. */
  public static synchronized void programEnded() {
    if (pending != null) {
      pending.noteFate();
      pending.writeReport();
      abandon();
    }
  }

  /** Gives up the port of a stopped context, for the next one to take. */
  public static synchronized void abandon() {
    if (pending != null) {
      pending.server.ifPresent(UiServer::close);
      pending = null;
    }
  }

  private void noteFate() {
    CompletableFuture<Outcome> main = Launch.current().ending();
    // A signal is tested first, because it also makes the program's jobs fail.
    if (ExitCause.current() != ExitCause.PROGRAM) {
      state.conclude(Fate.KILLED, null);
    } else if (!main.isDone()) {
      state.conclude(Fate.EXITED, null);
    } else if (main.join().status() == 0) {
      state.conclude(Fate.FINISHED, null);
    } else {
      state.conclude(Fate.FAILED, main.join().failure());
    }
  }

  private void writeReport() {
    if (report.isPresent() && Report.write(state, report.get()) && !reportIsAnnounced) {
      reportIsAnnounced = true;
      Report.announce(report.get());
    }
  }
}
