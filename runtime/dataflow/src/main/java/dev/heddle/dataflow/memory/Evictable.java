package dev.heddle.dataflow.memory;

import java.io.IOException;

/** Stored data that can give its memory back. */
public interface Evictable {
  /** Called at most once, without the budget's lock, which has already forgotten these bytes. */
  void evict() throws IOException;

  /** Whether a task holds on to it, so that evicting would free nothing. Must not block. */
  default boolean isInUse() {
    return false;
  }
}
