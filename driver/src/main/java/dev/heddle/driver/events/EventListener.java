package dev.heddle.driver.events;

/** Receives events in order, on one thread that all listeners share. */
public interface EventListener {
  void onEvent(Event event);

  /** Tasks are measured and reported only while some listener wants them. */
  default boolean wantsTasks() {
    return true;
  }

  /** Whether to collect the costlier figures: tasks' CPU time, and the totals of accumulators. */
  default boolean wantsDetails() {
    return false;
  }

  /** Whether job and stage events must come at once. If not, a short job need wake no thread. */
  default boolean isPrompt() {
    return true;
  }

  /** The listener has had all events that are ready for now. */
  default void afterEvents() {}

  /**
   * Waits for any threads that the listener has passed its events on to, other than the caller's.
   * Returns false if {@link System#nanoTime} reached the deadline first.
   */
  default boolean awaitHeard(long deadline) throws InterruptedException {
    return true;
  }
}
