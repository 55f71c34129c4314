package dev.heddle.driver.events;

import dev.heddle.bootstrap.jvm.Daemons;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Takes events from the scheduler's thread to listeners on another, and never makes the scheduler
 * wait. When listeners fall too far behind, task events are dropped first. Thread-safe.
 */
public final class EventBus {
  /** About a second of the smallest tasks, and 60 MB. */
  private static final int TASK_BACKLOG = 500_000;

  private static final int TOTAL_BACKLOG = TASK_BACKLOG + 100_000;
  private static final int FULL_BATCH = 10_000;
  private static final int CLOSE_SECONDS = 30;
  private static final int DELAY_MILLIS = 50;
  private static final int CATCH_UP_SECONDS = 2;
  private static final String LAUNCH = "launch of ";

  private final List<EventListener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final ScheduledThreadPoolExecutor deliverer =
      new ScheduledThreadPoolExecutor(1, this::newThread);

  /** What a listener that joins late is told, after the application's start. */
  private final Map<String, Event> executors = new LinkedHashMap<>();

  private @Nullable Event start;
  private List<Event> batch = new ArrayList<>();

  /** The batch less its task events. */
  private List<Event> outline = new ArrayList<>();

  private volatile boolean tasksWanted;
  private volatile boolean timesWanted;
  private boolean promptnessWanted;
  private volatile long delivererId = -1;
  private boolean hasDropped;
  private boolean flushIsScheduled;

  public EventBus() {
    deliverer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  private Thread newThread(Runnable work) {
    Thread thread = Daemons.of("heddle-events", work);
    delivererId = thread.getId();
    return thread;
  }

  /** The listener first hears of the application's start and of the live executors. */
  public synchronized void addListener(EventListener listener) {
    flushNow();
    listeners.add(listener);
    noteWishes();
    List<Event> present = new ArrayList<>(executors.values());
    if (start != null) {
      present.add(0, start);
    }
    deliver(present, present, List.of(listener));
  }

  /** It may still receive events that were posted before. */
  public synchronized void removeListener(EventListener listener) {
    flushNow();
    listeners.remove(listener);
    noteWishes();
  }

  private void noteWishes() {
    boolean tasks = false;
    boolean times = false;
    promptnessWanted = false;
    for (EventListener listener : listeners) {
      tasks |= listener.wantsTasks();
      times |= listener.wantsTimes();
      promptnessWanted |= listener.isPrompt();
    }
    tasksWanted = tasks;
    timesWanted = times;
  }

  /** Whether job and stage events are worth making. */
  public boolean hasListeners() {
    return !listeners.isEmpty();
  }

  /** Whether task events are worth making. */
  public boolean wantsTasks() {
    return tasksWanted;
  }

  public boolean wantsTimes() {
    return timesWanted;
  }

  /** The event waits for the next {@link #flush}. */
  public synchronized void post(Event event) {
    if (event instanceof Event.TaskStarted || event instanceof Event.TaskEnded) {
      if (hasRoom(TASK_BACKLOG)) {
        batch.add(event);
      }
      return;
    }
    remember(event);
    if (event instanceof Event.ApplicationEnded || (hasListeners() && hasRoom(TOTAL_BACKLOG))) {
      batch.add(event);
      outline.add(event);
    }
  }

  private void remember(Event event) {
    if (event instanceof Event.ApplicationStarted) {
      start = event;
    } else if (event instanceof Event.ExecutorLaunched launched) {
      executors.put(LAUNCH + launched.executorId(), event);
    } else if (event instanceof Event.ExecutorFailed failed) {
      executors.remove(LAUNCH + failed.executorId());
    } else if (event instanceof Event.ExecutorAdded added) {
      executors.put(added.executorId(), event);
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executors.remove(removed.executorId());
      executors.remove(LAUNCH + removed.executorId());
    }
  }

  private boolean hasRoom(int limit) {
    boolean room = backlog.get() + batch.size() < limit;
    if (!room && !hasDropped) {
      hasDropped = true;
      LoggerFactory.getLogger(EventBus.class)
          .warn("Dropping events, because a listener is {} behind. Jobs are unaffected.", limit);
    }
    return room;
  }

  /**
   * Events wait a moment for company where they may, since waking a thread costs more than a task.
   */
  public synchronized void flush() {
    if (batch.size() >= FULL_BATCH || (promptnessWanted && !outline.isEmpty())) {
      flushNow();
    } else if (!batch.isEmpty() && !flushIsScheduled && !deliverer.isShutdown()) {
      flushIsScheduled = true;
      deliverer.schedule(this::flushNow, DELAY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void flushNow() {
    flushIsScheduled = false;
    if (!batch.isEmpty()) {
      deliver(batch, outline, List.copyOf(listeners));
      batch = new ArrayList<>();
      outline = new ArrayList<>();
    }
  }

  private void deliver(List<Event> events, List<Event> withoutTasks, List<EventListener> audience) {
    if (deliverer.isShutdown()) {
      return;
    }
    backlog.addAndGet(events.size());
    deliverer.execute(
        () -> {
          for (EventListener listener : audience) {
            tell(listener, listener.wantsTasks() ? events : withoutTasks);
          }
          backlog.addAndGet(-events.size());
        });
  }

  private static void tell(EventListener listener, List<Event> events) {
    for (Event event : events) {
      try {
        listener.onEvent(event);
      } catch (Throwable thrown) {
        LoggerFactory.getLogger(EventBus.class)
            .error("Listener {} threw", listener.getClass().getName(), thrown);
      }
    }
  }

  /** Gives the listeners a moment to hear what was posted, unless one of them is the caller. */
  public void catchUp() throws InterruptedException {
    CountDownLatch heard = new CountDownLatch(1);
    synchronized (this) {
      if (deliverer.isShutdown() || Thread.currentThread().getId() == delivererId) {
        return;
      }
      flushNow();
      deliverer.execute(heard::countDown);
    }
    heard.await(CATCH_UP_SECONDS, TimeUnit.SECONDS);
  }

  /** Waits for the listeners to hear what was posted, unless one of them is the caller. */
  public void close() throws InterruptedException {
    synchronized (this) {
      flushNow();
      deliverer.shutdown();
    }
    if (Thread.currentThread().getId() != delivererId
        && !deliverer.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS)) {
      LoggerFactory.getLogger(EventBus.class)
          .warn("Stopping, though listeners are still {} events behind", backlog.get());
    }
  }
}
