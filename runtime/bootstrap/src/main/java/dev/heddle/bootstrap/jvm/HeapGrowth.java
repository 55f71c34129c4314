package dev.heddle.bootstrap.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Lets a heap that started small grow to its full size, once garbage collection has cost about as
 * much as touching the new pages will. A short job thus reuses a few pages, and a long one gets a
 * young generation large enough for its short-lived data.
 */
public final class HeapGrowth {
  /** Set for the serial collector, which does not size its generations by their cost. */
  static final String PROPERTY = "heddle.heap.grows";

  private static final long PATIENCE_MILLIS = 400;

  /** Collection time excused for each MiB of heap, since filling it costs that much anyway. */
  private static final long MILLIS_A_MEBIBYTE = 2;

  private static final long SHORTEST_NAP_MILLIS = 100;

  private HeapGrowth() {}

  /** Does nothing unless {@link JvmOptions} chose the small heap. */
  public static void watch() {
    if (Boolean.getBoolean(PROPERTY)) {
      Daemons.start("heddle-heap-growth", HeapGrowth::growWhenDue);
    }
  }

  private static void growWhenDue() {
    try {
      for (long left = PATIENCE_MILLIS; left > 0; left = patience() - millisCollecting()) {
        Thread.sleep(Math.max(SHORTEST_NAP_MILLIS, left));
      }
    } catch (InterruptedException stopped) {
      return;
    }
    // The next full collection then widens the old generation, and the young one follows it.
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .setVMOption("MinHeapFreeRatio", "99");
  }

  private static long patience() {
    return PATIENCE_MILLIS + MILLIS_A_MEBIBYTE * (Runtime.getRuntime().totalMemory() >> 20);
  }

  private static long millisCollecting() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      millis += collector.getCollectionTime();
    }
    return millis;
  }
}
