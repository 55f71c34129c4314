package dev.heddle.master.monitoring.state;

import dev.heddle.master.events.Event;
import dev.heddle.protocol.wire.Metrics;

/** What a set of task attempts did. */
public final class Totals {
  public long succeeded;
  public long failed;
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
    succeeded += end.ending() == Event.TaskEnding.SUCCEEDED ? 1 : 0;
    failed += isFailure(end) ? 1 : 0;
    runNanos += end.runNanos();
    Metrics metrics = end.metrics();
    gcMillis += metrics.getGcMillis();
    inputBytes += metrics.getInputBytes();
    outputBytes += metrics.getOutputBytes();
    shuffleReadBytes += metrics.getShuffleReadBytes();
    shuffleWriteBytes += metrics.getShuffleWriteBytes();
    spilledBytes += metrics.getSpilledBytes();
  }

  /** An attempt that the driver no longer needed did not fail. */
  static boolean isFailure(Event.TaskEnded end) {
    return end.ending() != Event.TaskEnding.SUCCEEDED
        && end.ending() != Event.TaskEnding.KILLED
        && end.ending() != Event.TaskEnding.COMMIT_DENIED;
  }
}
