package dev.heddle.driver;

import java.lang.ref.SoftReference;

/**
 * Tells when the heap is about to run out, while there is still room to fail a job in good order.
 * The collector gives up a soft reference before it fails any thread. Only the scheduler's thread
 * uses it.
 */
final class HeapReserve {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final int BYTES = (int) Math.min(64 << 20, HEAP / 16);

  private SoftReference<byte[]> reserve = new SoftReference<>(null);

  /** A result is on the heap twice while it is decoded. */
  static boolean couldEverHold(long resultBytes) {
    return resultBytes < HEAP / 2;
  }

  boolean isExhausted() {
    Runtime runtime = Runtime.getRuntime();
    if (reserve.get() == null && runtime.totalMemory() - runtime.freeMemory() > HEAP / 2) {
      try {
        reserve = new SoftReference<>(new byte[BYTES]);
      } catch (OutOfMemoryError full) {
        return true;
      }
    }
    return false;
  }
}
