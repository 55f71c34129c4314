package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One executor, from its launch on. */
public final class ExecutorState {
  public final String id;
  public final String host;
  public final Totals totals = new Totals();
  public final List<StreamRow> slots = new ArrayList<>();

  /** Null in local mode. */
  public Event.@Nullable ExecutorLaunched launch;

  /** When it registered, or 0. */
  public long added;

  /** When it ended, or 0. */
  public long removed;

  public @Nullable String failure;
  public long heapBytes;
  public long peakHeapBytes;

  ExecutorState(String id, String host) {
    this.id = id;
    this.host = host;
  }

  void start(Event.Task task) {
    totals.running++;
    slotOf(null).running = task;
  }

  /** Returns the slot that the task gave up. */
  StreamRow end(Event.TaskEnded ended) {
    totals.add(ended);
    if (ended.metrics().getHeapUsedBytes() > 0) {
      heapBytes = ended.metrics().getHeapUsedBytes();
      peakHeapBytes = Math.max(peakHeapBytes, heapBytes);
    }
    StreamRow slot = slotOf(ended.task());
    slot.running = null;
    return slot;
  }

  /** The task's slot, or a free slot for null. If events were dropped, the first slot will do. */
  private StreamRow slotOf(Event.@Nullable Task task) {
    for (int index = 0; index < slots.size(); index++) {
      Event.Task running = slots.get(index).running;
      if (task == null ? running == null : running != null && running.id() == task.id()) {
        return slots.get(index);
      }
    }
    return slots.get(0);
  }
}
