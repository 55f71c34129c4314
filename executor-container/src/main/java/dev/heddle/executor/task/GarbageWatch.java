package dev.heddle.executor.task;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Notices when this JVM does little but collect garbage because its heap is full. The JVM gives up
 * only at 98% of its time, and under some collectors never, so such a task crawls on for hours.
 */
public final class GarbageWatch {
  /** The exit status of an executor that has stalled in this way. */
  public static final int EXIT_STATUS = 60;

  private static final double STALLED_SHARE = 0.9;

  /**
   * Below this share of the heap in use, the program causes the collections and more heap is no
   * help.
   */
  private static final double FULL_SHARE = 0.8;

  /** A stall takes at least this many pauses, since a few long ones are normal for a large heap. */
  private static final int FEWEST_PAUSES = 5;

  /** Finding the collectors takes some 50 ms, which a short job is spared. */
  private static final long FIRST_LOOK_MILLIS = 3000;

  private static final long LOOK_MILLIS = 1000;

  /** The time between two looks, and how much of it the program stood still for the collectors. */
  record Interval(long millis, long pausedMillis) {}

  /** The latest intervals that span the timeout, all of which ended with a full heap. */
  static final class Window {
    private final Deque<Interval> intervals = new ArrayDeque<>();
    private final long timeoutMillis;
    private long millis;
    private long pausedMillis;

    Window(long timeoutMillis) {
      this.timeoutMillis = timeoutMillis;
    }

    /** Adds an interval, and returns whether the JVM has stalled, which empties the window. */
    boolean add(Interval latest, boolean full) {
      intervals.add(latest);
      millis += latest.millis();
      pausedMillis += latest.pausedMillis();
      while (intervals.size() > FEWEST_PAUSES
          && millis - intervals.getFirst().millis() >= timeoutMillis) {
        dropOldest();
      }
      boolean stalled =
          full
              && millis >= timeoutMillis
              && pausedMillis >= STALLED_SHARE * millis
              && mostlyPaused() >= FEWEST_PAUSES;
      while ((stalled || !full) && !intervals.isEmpty()) {
        dropOldest();
      }
      return stalled;
    }

    private void dropOldest() {
      Interval oldest = intervals.removeFirst();
      millis -= oldest.millis();
      pausedMillis -= oldest.pausedMillis();
    }

    private int mostlyPaused() {
      int count = 0;
      for (Interval interval : intervals) {
        count += 2 * interval.pausedMillis() > interval.millis() ? 1 : 0;
      }
      return count;
    }
  }

  private final Thread thread;

  /** The action runs on the watch's own thread, when little memory is left. */
  public GarbageWatch(Settings settings, Runnable onStall) {
    long timeoutMillis = settings.get(SchedulerSettings.GC_TIMEOUT).toMillis();
    thread = Daemons.of("heddle-garbage-watch", () -> watch(new Window(timeoutMillis), onStall));
    if (timeoutMillis > 0) {
      thread.start();
    }
  }

  /**
   * Continues a sentence whose subject is the JVM. The role is {@code driver} or {@code executor}.
   */
  public static String explanation(String role) {
    return "spent nearly all its time collecting garbage, because its heap is full. Raise spark."
        + role
        + ".memory, or use more partitions.";
  }

  private static void watch(Window window, Runnable onStall) {
    long lastLook = 0;
    long lastPaused = -1;
    for (long nap = FIRST_LOOK_MILLIS; ; nap = LOOK_MILLIS) {
      try {
        Thread.sleep(nap);
        // Looking allocates, and may be paused, so the clock is read right after the total.
        boolean full = isHeapFull();
        long paused = pausedMillis();
        long now = System.nanoTime() / 1_000_000;
        if (lastPaused >= 0
            && window.add(new Interval(now - lastLook, paused - lastPaused), full)) {
          onStall.run();
        }
        lastLook = now;
        lastPaused = paused;
      } catch (OutOfMemoryError ofATask) {
        // The task that filled the heap meets the same error, and reports it.
      } catch (InterruptedException stopped) {
        return;
      }
    }
  }

  private static long pausedMillis() {
    long paused = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah also count the cycles that run beside the program.
      paused += collector.getName().endsWith("Cycles") ? 0 : collector.getCollectionTime();
    }
    return paused;
  }

  private static boolean isHeapFull() {
    boolean full = false;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      // Of the heap's pools, only the old generation has such a threshold.
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
        MemoryUsage usage = pool.getUsage();
        full |= usage.getMax() > 0 && usage.getUsed() >= FULL_SHARE * usage.getMax();
      }
    }
    return full;
  }

  public void stop() {
    thread.interrupt();
  }
}
