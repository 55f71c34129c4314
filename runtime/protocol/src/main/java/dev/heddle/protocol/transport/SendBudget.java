package dev.heddle.protocol.transport;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Bounds the bytes that a process has read for its peers and not yet sent. Each read is counted as
 * a usual chunk until its size is known. Thread-safe.
 */
final class SendBudget {
  static final int USUAL_CHUNK_BYTES = 1 << 20;

  private final long limit;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private long used;

  SendBudget(long limit) {
    this.limit = limit;
  }

  /**
   * Takes room for a usual chunk and returns true. If there is none, it returns false and takes the
   * room later, in turn.
   *
   * @param whenTaken runs only in the second case, and must not block
   */
  synchronized boolean take(Runnable whenTaken) {
    if (used < limit) {
      used += USUAL_CHUNK_BYTES;
      return true;
    }
    waiting.add(whenTaken);
    return false;
  }

  /** Counts further bytes, or gives some back if the amount is negative. */
  synchronized void add(long bytes) {
    used += bytes;
    while (used < limit && !waiting.isEmpty()) {
      used += USUAL_CHUNK_BYTES;
      waiting.remove().run();
    }
  }
}
