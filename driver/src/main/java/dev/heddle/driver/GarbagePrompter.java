package dev.heddle.driver;

import dev.heddle.bootstrap.jvm.Daemons;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Prompts the driver's garbage collector, which is how the driver learns what the program has let
 * go of. A driver that makes little garbage would otherwise leave the executors' disks to fill.
 * Only the scheduler's thread uses this class. It never waits for a collection, which may be a
 * long, concurrent one.
 */
final class GarbagePrompter {
  private static final long BYTES_PER_EXECUTOR = 1 << 30;

  /** Holds prompted collections to a fiftieth of the time. */
  private static final int REST_FACTOR = 50;

  private final AtomicBoolean collecting = new AtomicBoolean();
  private long storedBytes;
  private volatile long restUntil = System.nanoTime();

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
    if (collecting.compareAndSet(false, true)) {
      storedBytes = 0;
      Daemons.start("heddle-garbage", this::collectHere);
    }
  }

  private void collectHere() {
    long start = System.nanoTime();
    System.gc();
    restUntil = start + (System.nanoTime() - start) * REST_FACTOR;
    collecting.set(false);
  }
}
