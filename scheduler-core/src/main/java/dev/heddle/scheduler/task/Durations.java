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

  /** {@link #median} works only with {@code keepAll}. */
  Durations(boolean keepAll) {
    this.keepAll = keepAll;
  }

  void add(long duration) {
    // The average falls faster than it rises, since the first tasks on a cold JVM are slow.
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
