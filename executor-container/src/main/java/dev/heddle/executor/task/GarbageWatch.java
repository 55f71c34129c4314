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
  /** What an executor's process exits with for this reason. */
  public static final int EXIT_STATUS = 60;

  private static final double STALLED_SHARE = 0.9;

  /**
   * With more room than this, a larger heap is no remedy, and the collections are the program's.
   */
  private static final double FULL_SHARE = 0.8;

  /** A few long pauses are a large heap's ordinary work. */
  private static final int FEWEST_COLLECTIONS = 5;

  /** Finding the collectors takes some 50 ms, which a short job is spared. */
  private static final long FIRST_LOOK_MILLIS = 3000;

  private static final long LOOK_MILLIS = 1000;

  /** The collectors' totals at one moment, and whether long-lived objects filled their space. */
  record Sample(long millis, long pausedMillis, long collections, boolean full) {}

  /** The latest samples that span the timeout, all of a full heap. */
  static final class Window {
    private final Deque<Sample> samples = new ArrayDeque<>();
    private final long timeoutMillis;

    Window(long timeoutMillis) {
      this.timeoutMillis = timeoutMillis;
    }

    /** Returns whether the JVM has stalled, and then starts afresh. */
    boolean add(Sample now) {
      if (!now.full()) {
        samples.clear();
        return false;
      }
      Sample start = null;
      while (!samples.isEmpty() && spans(samples.getFirst(), now)) {
        start = samples.removeFirst();
      }
      boolean stalled =
          start != null
              && now.pausedMillis() - start.pausedMillis()
                  >= STALLED_SHARE * (now.millis() - start.millis());
      if (stalled) {
        samples.clear();
      }
      // A full heap that is seldom collected would otherwise add a sample each second for ever.
      if (samples.size() > timeoutMillis / LOOK_MILLIS + FEWEST_COLLECTIONS) {
        samples.removeFirst();
      }
      samples.add(now);
      return stalled;
    }

    private boolean spans(Sample start, Sample now) {
      return now.millis() - start.millis() >= timeoutMillis
          && now.collections() - start.collections() >= FEWEST_COLLECTIONS;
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
    for (long nap = FIRST_LOOK_MILLIS; ; nap = LOOK_MILLIS) {
      try {
        Thread.sleep(nap);
        if (window.add(sample())) {
          onStall.run();
        }
      } catch (OutOfMemoryError ofATask) {
        // The task that filled the heap meets the same error, and reports it.
      } catch (InterruptedException stopped) {
        return;
      }
    }
  }

  private static Sample sample() {
    long paused = 0;
    long collections = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah also count the cycles that run beside the program.
      if (!collector.getName().endsWith("Cycles")) {
        paused += collector.getCollectionTime();
        collections += collector.getCollectionCount();
      }
    }
    long millis = System.nanoTime() / 1_000_000;
    boolean full = false;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      // Of the heap's pools, only the old generation has such a threshold.
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
        MemoryUsage usage = pool.getUsage();
        full |= usage.getMax() > 0 && usage.getUsed() >= FULL_SHARE * usage.getMax();
      }
    }
    return new Sample(millis, paused, collections, full);
  }

  public void stop() {
    thread.interrupt();
  }
}
