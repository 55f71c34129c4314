package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the task stream. */
public final class StreamRow {
  /** A task, or several short ones that followed each other. */
  public static final class Span {
    public final long start;
    public long end;
    public long busyNanos;
    public int tasks = 1;
    public boolean failed;

    /** In a span of several tasks, the stage and partition of one that took much of the time. */
    public int stageId;

    public int partition;

    private Span(Event.TaskEnded ended) {
      start = ended.task().launchTime();
      end = ended.time();
      busyNanos = ended.runNanos();
      failed = ended.ending().isFailure();
      stageId = ended.task().stageId();
      partition = ended.task().partition();
    }

    private void absorb(Span next) {
      if (next.busyNanos > busyNanos) {
        stageId = next.stageId;
        partition = next.partition;
      }
      end = next.end;
      busyNanos += next.busyNanos;
      tasks += next.tasks;
      failed |= next.failed;
    }
  }

  public final List<Span> spans = new ArrayList<>();
  public Event.@Nullable Task running;

  /** Returns false if the task was merged into the last span: same stage, same end time. */
  boolean add(Event.TaskEnded ended) {
    Span span = new Span(ended);
    Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
    if (last != null && last.stageId == span.stageId && span.end == last.end) {
      last.absorb(span);
      return false;
    }
    return spans.add(span);
  }

  /** Joins neighbours that together last no longer than this, so long tasks stay as they are. */
  void coarsen(long millis) {
    int kept = Math.min(1, spans.size());
    for (int next = 1; next < spans.size(); next++) {
      Span last = spans.get(kept - 1);
      Span span = spans.get(next);
      if (span.end - last.start <= millis) {
        last.absorb(span);
      } else {
        spans.set(kept++, span);
      }
    }
    spans.subList(kept, spans.size()).clear();
  }
}
