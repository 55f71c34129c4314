package dev.heddle.driver;

/**
 * Prompts the driver's garbage collector, which is how it learns what the program has let go of. A
 * driver that makes little garbage would otherwise leave the executors' disks to fill. Only the
 * scheduler's thread uses it.
 */
final class GarbagePrompter {
  private static final long BYTES_PER_EXECUTOR = 1 << 30;

  /** Holds prompted collections to a fiftieth of the time. */
  private static final int REST_FACTOR = 50;

  private long storedBytes;
  private long restUntil = System.nanoTime();

  /** Counts shuffle output or cached data. */
  void stored(long bytes) {
    storedBytes += bytes;
  }

  void collectIfMuchIsStored(int executors) {
    if (storedBytes > BYTES_PER_EXECUTOR * Math.max(1, executors)
        && System.nanoTime() - restUntil > 0) {
      collect();
    }
  }

  void collect() {
    long start = System.nanoTime();
    System.gc();
    restUntil = start + (System.nanoTime() - start) * REST_FACTOR;
    storedBytes = 0;
  }
}
