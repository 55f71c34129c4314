package dev.heddle.scheduler.dag;

import java.util.HashMap;
import java.util.Map;

/** Adds up the results of a job, once for each task, including those that are yet to be sent. */
final class ResultSizes {
  private final Map<Integer, Long> announced = new HashMap<>();
  private long total;
  private int tasks;

  /** Counts a result that is about to be sent, and returns the new total. */
  long announced(int index, long bytes) {
    arrived(index, bytes);
    announced.put(index, bytes);
    return total;
  }

  /** Counts a result in place of its announced size, if any, and returns the new total. */
  long arrived(int index, long bytes) {
    Long earlier = announced.isEmpty() ? null : announced.remove(index);
    tasks += earlier == null ? 1 : 0;
    total += earlier == null ? bytes : bytes - earlier;
    return total;
  }

  long total() {
    return total;
  }

  int tasks() {
    return tasks;
  }
}
