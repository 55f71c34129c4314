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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Takes events from the scheduler's thread to listeners on another, and never makes the scheduler
 * wait. When listeners fall too far behind, task events are dropped first. Thread-safe.
 */
public final class EventBus {
  /** The backlog at which task events are dropped: about 60 MB, or a second of tiny tasks. */
  public static final int TASK_BACKLOG = 500_000;

  public static final int TOTAL_BACKLOG = TASK_BACKLOG + 100_000;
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

  /** The batch without its task events. */
  private List<Event> outline = new ArrayList<>();

  private volatile boolean tasksWanted;
  private volatile boolean detailsWanted;
  private boolean promptnessWanted;
  private volatile long delivererId = -1;
  private final AtomicLong posted = new AtomicLong();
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
    List<Event> present = present();
    deliver(present, present, List.of(listener));
  }

  private List<Event> present() {
    List<Event> present = new ArrayList<>(executors.values());
    if (start != null) {
      present.add(0, start);
    }
    return present;
  }

  /**
   * Runs a step on the listeners' thread, between the events posted before and those after. It is
   * given what a new listener would hear first.
   *
   * @param changeWishes runs at once, and may change what a listener wants of later events
   */
  public synchronized void interpose(Runnable changeWishes, Consumer<List<Event>> step) {
    flushNow();
    changeWishes.run();
    noteWishes();
    if (!deliverer.isShutdown()) {
      List<Event> present = present();
      deliverer.execute(() -> step.accept(present));
    }
  }

  /** The listener may still receive events that were posted before its removal. */
  public synchronized void removeListener(EventListener listener) {
    flushNow();
    listeners.remove(listener);
    noteWishes();
  }

  private void noteWishes() {
    boolean tasks = false;
    boolean details = false;
    promptnessWanted = false;
    for (EventListener listener : listeners) {
      tasks |= listener.wantsTasks();
      details |= listener.wantsDetails();
      promptnessWanted |= listener.isPrompt();
    }
    tasksWanted = tasks;
    detailsWanted = details;
  }

  /** Whether job and stage events are worth making. */
  public boolean hasListeners() {
    return !listeners.isEmpty();
  }

  /** Whether task events are worth making. */
  public boolean wantsTasks() {
    return tasksWanted;
  }

  public boolean wantsDetails() {
    return detailsWanted;
  }

  /** The event waits for the next {@link #flush}. */
  public synchronized void post(Event event) {
    posted.incrementAndGet();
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

  /** Posts and flushes an event that is never dropped, since a result may depend on it. */
  public synchronized void postNow(Event.Posted event) {
    posted.incrementAndGet();
    batch.add(event);
    outline.add(event);
    flushNow();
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
   * Delivers the batch, after a short delay if it can wait: waking a thread costs more than a task.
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
    List<List<Event>> shares = new ArrayList<>();
    for (EventListener listener : audience) {
      shares.add(listener.wantsTasks() ? events : withoutTasks);
    }
    deliverer.execute(
        () -> {
          for (int index = 0; index < audience.size(); index++) {
            tell(audience.get(index), shares.get(index));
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
    listener.afterEvents();
  }

  /** Gives the listeners a moment to hear what was posted, unless one of them is the caller. */
  public void catchUp() throws InterruptedException {
    awaitDelivery(System.nanoTime() + TimeUnit.SECONDS.toNanos(CATCH_UP_SECONDS));
  }

  private boolean awaitDelivery(long deadline) throws InterruptedException {
    CountDownLatch heard = new CountDownLatch(1);
    synchronized (this) {
      if (deliverer.isShutdown() || Thread.currentThread().getId() == delivererId) {
        return true;
      }
      flushNow();
      deliverer.execute(heard::countDown);
    }
    return heard.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private boolean awaitListeners(long deadline) throws InterruptedException {
    for (EventListener listener : listeners) {
      if (!listener.awaitHeard(deadline)) {
        return false;
      }
    }
    return true;
  }

  /** Waits until all events are heard, even those that listeners post. False if time ran out. */
  public boolean awaitQuiet(long millis) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    long before;
    do {
      before = posted.get();
      if (!awaitDelivery(deadline) || !awaitListeners(deadline)) {
        return false;
      }
    } while (posted.get() != before);
    return true;
  }

  /** Waits for the listeners to hear what was posted, unless one of them is the caller. */
  public void close() throws InterruptedException {
    synchronized (this) {
      flushNow();
      deliverer.shutdown();
    }
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLOSE_SECONDS);
    if (Thread.currentThread().getId() != delivererId
        && !(deliverer.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS)
            && awaitListeners(deadline))) {
      LoggerFactory.getLogger(EventBus.class).warn("Stopping, though listeners are still behind");
    }
  }
}
