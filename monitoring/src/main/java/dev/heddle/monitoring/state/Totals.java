package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import dev.heddle.protocol.wire.Metrics;

/** What a set of task attempts did. */
public final class Totals {
  private static final Metrics UNMEASURED = Metrics.getDefaultInstance();

  public long succeeded;
  public long failed;

  /** The attempts that were no longer needed, or that the application's end cut short. */
  public long cancelled;

  public long running;
  public long runNanos;
  public long gcMillis;
  public long inputBytes;
  public long outputBytes;
  public long shuffleReadBytes;
  public long shuffleWriteBytes;
  public long spilledBytes;

  void add(Event.TaskEnded end) {
    running = Math.max(0, running - 1);
    runNanos += end.runNanos();
    if (end.ending() == Event.TaskEnding.SUCCEEDED) {
      succeeded++;
    } else if (end.ending().isFailure()) {
      failed++;
    } else {
      cancelled++;
    }
    // A brief task that moved no data is not measured.
    if (end.metrics() != UNMEASURED) {
      add(end.metrics());
    }
  }

  /** Counts the running tasks as cancelled, since their ends will never be reported. */
  void cutShort() {
    cancelled += running;
    running = 0;
  }

  private void add(Metrics metrics) {
    gcMillis += metrics.getGcMillis();
    inputBytes += metrics.getInputBytes();
    outputBytes += metrics.getOutputBytes();
    shuffleReadBytes += metrics.getShuffleReadBytes();
    shuffleWriteBytes += metrics.getShuffleWriteBytes();
    spilledBytes += metrics.getSpilledBytes();
  }
}
