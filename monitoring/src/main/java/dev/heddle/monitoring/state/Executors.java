package dev.heddle.monitoring.state;

import dev.heddle.driver.events.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The executors, and what ran in each of their slots. */
public final class Executors {
  /** About as many spans as the page can draw without stuttering. */
  static final int SPANS = 20_000;

  private final Map<String, ExecutorState> all = new LinkedHashMap<>();
  private final Deque<String> ended = new ArrayDeque<>();
  private int spans;
  private int spanLimit = SPANS;
  private long resolutionMillis = 2;
  private int liveSlots;

  public Collection<ExecutorState> all() {
    return all.values();
  }

  public Optional<ExecutorState> find(String id) {
    return Optional.ofNullable(all.get(id));
  }

  public int liveSlots() {
    return liveSlots;
  }

  void launched(Event.ExecutorLaunched launch) {
    executor(launch.executorId(), launch.host()).launch = launch;
  }

  void added(Event.ExecutorAdded added, int taskCpus) {
    ExecutorState executor = executor(added.executorId(), added.host());
    executor.added = added.time();
    do {
      executor.slots.add(new StreamRow());
    } while (executor.slots.size() < added.cores() / taskCpus);
    liveSlots += executor.removed == 0 ? executor.slots.size() : 0;
  }

  private ExecutorState executor(String id, String host) {
    all.putIfAbsent(id, new ExecutorState(id, host));
    return Objects.requireNonNull(all.get(id));
  }

  /** The driver and YARN may each report the end, and YARN knows more of a failure. */
  void removed(String id, long time, String reason, boolean fromYarn) {
    ExecutorState executor = all.get(id);
    if (executor == null) {
      return;
    }
    if (executor.failure == null || fromYarn) {
      executor.failure = Excerpts.of(reason);
    }
    if (executor.removed == 0) {
      executor.removed = time;
      liveSlots -= executor.slots.size();
      ended.add(id);
      if (ended.size() > Excerpts.HISTORY) {
        all.remove(ended.remove());
      }
    }
  }

  void taskStarted(Event.Task task) {
    ExecutorState executor = all.get(task.executorId());
    if (executor != null && executor.added != 0) {
      executor.start(task);
    }
  }

  void taskEnded(Event.TaskEnded end) {
    ExecutorState executor = all.get(end.task().executorId());
    if (executor != null
        && executor.added != 0
        && executor.end(end).add(end)
        && ++spans > spanLimit) {
      coarsen();
    }
  }

  /** The tasks that hold a slot. */
  List<Event.Task> runningTasks() {
    List<Event.Task> tasks = new ArrayList<>();
    for (ExecutorState executor : all.values()) {
      for (StreamRow slot : executor.slots) {
        if (slot.running != null) {
          tasks.add(slot.running);
        }
      }
    }
    return tasks;
  }

  private void coarsen() {
    while (true) {
      int slots = 0;
      spans = 0;
      for (ExecutorState executor : all.values()) {
        for (StreamRow slot : executor.slots) {
          slot.coarsen(resolutionMillis);
          spans += slot.spans.size();
          slots++;
        }
      }
      spanLimit = Math.max(SPANS, 8 * slots);
      if (spans <= spanLimit / 2) {
        return;
      }
      resolutionMillis *= 2;
    }
  }
}
