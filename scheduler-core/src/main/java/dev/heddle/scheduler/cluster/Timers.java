package dev.heddle.scheduler.cluster;

import java.util.PriorityQueue;

/** The time, as it was last passed in, and what is to happen later. */
public final class Timers {
  private record Timer(long deadline, long sequence, Runnable action) implements Comparable<Timer> {
    @Override
    public int compareTo(Timer other) {
      int order = Long.compare(deadline, other.deadline);
      return order != 0 ? order : Long.compare(sequence, other.sequence);
    }
  }

  private final PriorityQueue<Timer> timers = new PriorityQueue<>();
  private long now;
  private long nextSequence;

  public long now() {
    return now;
  }

  public void setTime(long time) {
    now = time;
  }

  /** Timers cannot be cancelled, so an action must check that it is still wanted. */
  public void after(long delay, Runnable action) {
    timers.add(new Timer(now + delay, nextSequence++, action));
  }

  public void every(long interval, Runnable action) {
    after(
        interval,
        () -> {
          action.run();
          every(interval, action);
        });
  }

  public void runDue() {
    while (nextDeadline() <= now) {
      timers.remove().action().run();
    }
  }

  public long nextDeadline() {
    Timer next = timers.peek();
    return next == null ? Long.MAX_VALUE : next.deadline();
  }
}
