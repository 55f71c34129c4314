package dev.heddle.scheduler.task;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How long the tasks of a stage have taken. */
final class Durations {
  private final boolean keepAll;
  private final List<Long> all = new ArrayList<>();
  private long recent;
  private int count;

  /** Keeping all is what {@link #median} needs. */
  Durations(boolean keepAll) {
    this.keepAll = keepAll;
  }

  void add(long duration) {
    // Falls faster than it rises: the first tasks on a cold JVM are far slower than the rest.
    recent += count == 0 ? duration : (duration - recent) / (duration < recent ? 2 : 8);
    count++;
    if (keepAll) {
      all.add(duration);
    }
  }

  int count() {
    return count;
  }

  /** A moving average. */
  long recent() {
    return recent;
  }

  long median() {
    Collections.sort(all);
    return all.get(all.size() / 2);
  }
}
