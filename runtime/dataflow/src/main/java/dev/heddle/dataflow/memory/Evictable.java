package dev.heddle.dataflow.memory;

import java.io.IOException;

/** Stored data that can give its memory back. */
public interface Evictable {
  /** Frees the memory. Called at most once, without the lock, after the budget has released it. */
  void evict() throws IOException;

  /** Whether a task holds on to this data, so that evicting would free nothing. Must not block. */
  default boolean isInUse() {
    return false;
  }
}
