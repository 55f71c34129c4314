package dev.heddle.scheduler.simulation;

import dev.heddle.scheduler.cluster.Timers;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** Simulated time, and the one source of chance. */
final class Agenda {
  final Random random;
  private final Timers events = new Timers();

  Agenda(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  static long millis(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  long now() {
    return events.now();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  void after(long delay, Runnable event) {
    events.after(delay, event);
  }

  void within(long limit, Runnable event) {
    after(random.nextLong(limit), event);
  }

  /** Runs the next events, unless the deadline comes first. */
  void advance(long deadline, Runnable onNewTime) {
    events.setTime(Math.max(now(), Math.min(deadline, events.nextDeadline())));
    onNewTime.run();
    events.runDue();
  }

  /** One direction of a connection: messages are delayed at random, but stay in order. */
  final class Wire {
    private long lastArrival;

    void send(Runnable message) {
      lastArrival = Math.max(lastArrival, now() + random.nextLong(millis(3)));
      after(lastArrival - now(), message);
    }
  }
}
