package dev.heddle.monitoring;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.driver.events.EventListener;
import dev.heddle.driver.text.Owner;
import dev.heddle.driver.text.Terminal;
import dev.heddle.monitoring.console.Narrator;
import dev.heddle.monitoring.history.EventLog;
import dev.heddle.monitoring.state.ApplicationState;
import dev.heddle.monitoring.web.Conclusion;
import dev.heddle.monitoring.web.Report;
import dev.heddle.monitoring.web.Ui;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Follows one driver's events to the terminal, the UI, the event log and the report. It finishes
 * them when the driver stops or, failing that, when the JVM exits.
 */
public final class Monitor implements EventListener {
  private static final long TICK_NANOS = 250_000_000;
  private static final Set<Monitor> UNFINISHED = ConcurrentHashMap.newKeySet();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Monitor::finishAll, "heddle-monitor-exit"));
    } catch (IllegalStateException exiting) {
      // A context that is made by a shutdown hook is finished only by its stop method.
    }
  }

  private final ApplicationState state;
  private final Narrator narrator;
  private final Owner owner;
  private final Optional<Path> report;
  private final @Nullable EventLog eventLog;
  private final CompletableFuture<Optional<Ui.Opened>> ui = new CompletableFuture<>();
  private volatile @Nullable EventBus events;
  private boolean finished;

  /** Refuses an unwritable event log or report, so call it before the driver starts. */
  public Monitor(Settings settings, Supplier<Configuration> configuration, Owner owner)
      throws IOException {
    this.owner = owner;
    state = new ApplicationState(settings);
    narrator = new Narrator(state);
    report = Report.destination(settings);
    eventLog =
        settings.get(MonitoringSettings.EVENT_LOG)
            ? new EventLog(settings, configuration.get())
            : null;
  }

  public void follow(EventBus bus, Optional<? extends Ui.Cluster> cluster) {
    events = bus;
    UNFINISHED.add(this);
    bus.addListener(this);
    boolean progress = state.settings.get(MonitoringSettings.PROGRESS);
    Daemons.start(
        "heddle-monitor",
        () -> {
          openUi(cluster);
          while (tick(progress)) {
            LockSupport.parkNanos(TICK_NANOS);
          }
        });
  }

  /** Waits until the UI listens, if there is one. */
  public Optional<String> uiAddress() {
    return ui.join().map(Ui.Opened::address);
  }

  /** At the JVM's exit, lets each driver's last events arrive, and ends its monitor. */
  private static void finishAll() {
    for (Monitor monitor : UNFINISHED) {
      try {
        Objects.requireNonNull(monitor.events).catchUp();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      monitor.onEvent(new Event.ApplicationEnded(System.currentTimeMillis()));
    }
    Conclusion.programEnded();
  }

  private void openUi(Optional<? extends Ui.Cluster> cluster) {
    try {
      Conclusion.abandon();
      if (state.settings.get(MonitoringSettings.UI)) {
        ui.complete(Optional.of(Ui.open(state, cluster, owner)));
      }
    } catch (IOException e) {
      Terminal.say("Warning: there is no UI, because it cannot listen: " + e.getMessage());
    } finally {
      ui.complete(Optional.empty());
    }
  }

  @Override
  public boolean isPrompt() {
    return false;
  }

  @Override
  public synchronized void onEvent(Event event) {
    if (finished) {
      return;
    }
    Optional<String> remark;
    synchronized (state) {
      state.apply(event);
      remark = narrator.about(event);
    }
    if (eventLog != null) {
      eventLog.write(event);
    }
    if (event instanceof Event.ApplicationEnded) {
      finish(remark.orElseThrow());
    } else if (remark.isPresent()) {
      Terminal.say(remark.get());
    }
  }

  private void finish(String summary) {
    finished = true;
    Optional<Ui.Opened> opened = ui.join();
    Terminal.say(summary);
    Conclusion.contextStopped(state, opened, report);
    UNFINISHED.remove(this);
  }

  /** Returns false once the application has ended. */
  private synchronized boolean tick(boolean progress) {
    if (finished) {
      return false;
    }
    long now = System.currentTimeMillis();
    Optional<String> wait = narrator.waiting(now);
    if (wait.isPresent()) {
      Terminal.say(wait.get());
    }
    if (progress && owner.seesBars()) {
      owner.show(narrator.bars(now));
    } else if (progress) {
      for (String line : narrator.lines(now)) {
        Terminal.say(line);
      }
    }
    if (eventLog != null) {
      eventLog.flushIfDue(now);
    }
    return true;
  }
}
