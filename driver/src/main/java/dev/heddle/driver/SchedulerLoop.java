package dev.heddle.driver;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.scheduler.machine.Scheduler;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Confines the scheduler to one thread. Events run there in the order they were posted, and each
 * batch of them is followed by one scheduling step.
 */
final class SchedulerLoop {
  /** The most events between two steps, however fast they come. */
  private static final int BATCH_EVENTS = 1000;

  /**
   * @param afterStep sends what the step decided
   * @param onCrash told of a defect, after which the scheduler's state cannot be trusted
   */
  record Parts(Scheduler scheduler, Runnable afterStep, Consumer<Throwable> onCrash) {}

  private final Queue<Consumer<Scheduler>> events = new ConcurrentLinkedQueue<>();
  private final long origin = System.nanoTime();
  private final Runnable drain = this::drain;

  /** Starts out true, so that events wait for {@link #start}. */
  private final AtomicBoolean drainScheduled = new AtomicBoolean(true);

  private volatile @Nullable ScheduledExecutorService thread;
  private @Nullable Parts parts;
  private long alarm = Long.MAX_VALUE;

  void start(ScheduledExecutorService singleThread, Parts given) {
    parts = given;
    thread = singleThread;
    singleThread.execute(drain);
  }

  /** Queues an event, from any thread. It is dropped if the scheduler's thread has shut down. */
  void post(Consumer<Scheduler> event) {
    events.add(event);
    scheduleDrain();
  }

  private void scheduleDrain() {
    if (drainScheduled.compareAndSet(false, true)) {
      try {
        Objects.requireNonNull(thread).execute(drain);
      } catch (RejectedExecutionException stopped) {
        events.clear();
        drainScheduled.set(false);
      }
    }
  }

  private void drain() {
    Parts running = Objects.requireNonNull(parts);
    try {
      running.scheduler().setTime(System.nanoTime() - origin);
      for (int count = 0; count < BATCH_EVENTS; count++) {
        Consumer<Scheduler> event = events.poll();
        if (event == null) {
          break;
        }
        event.accept(running.scheduler());
      }
      long deadline = running.scheduler().step();
      running.afterStep().run();
      setAlarm(deadline);
    } catch (RejectedExecutionException stopped) {
      events.clear();
    } catch (Throwable defect) {
      running.onCrash().accept(defect);
    }
    drainScheduled.set(false);
    if (!events.isEmpty()) {
      scheduleDrain();
    }
  }

  private void setAlarm(long deadline) {
    if (deadline < alarm) {
      alarm = deadline;
      Runnable ring =
          () -> {
            if (alarm == deadline) {
              alarm = Long.MAX_VALUE;
              scheduleDrain();
            }
          };
      long delay = deadline - (System.nanoTime() - origin);
      Objects.requireNonNull(thread).schedule(ring, delay, TimeUnit.NANOSECONDS);
    }
  }

  static ScheduledExecutorService newThread() {
    return Executors.newSingleThreadScheduledExecutor(work -> Daemons.of("heddle-scheduler", work));
  }
}
