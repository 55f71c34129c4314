package dev.heddle.driver.events;

/** Receives events in order, on one thread that all listeners share. */
public interface EventListener {
  void onEvent(Event event);

  /** Tasks are measured and reported only while some listener wants them. */
  default boolean wantsTasks() {
    return true;
  }

  /** Whether tasks should measure their CPU time, which delays an executor's first. */
  default boolean wantsTimes() {
    return false;
  }

  /** If no listener is, all events wait a moment for company, and a short job wakes no thread. */
  default boolean isPrompt() {
    return true;
  }
}
