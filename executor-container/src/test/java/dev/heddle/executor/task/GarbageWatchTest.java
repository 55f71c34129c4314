package dev.heddle.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GarbageWatchTest {
  private final GarbageWatch.Window window = new GarbageWatch.Window(30_000);
  private long now;

  /** Feeds equal steps, and gives the second at which a stall was seen, or -1. */
  private long run(int steps, long millis, long pausedMillis, boolean full) {
    for (int step = 0; step < steps; step++) {
      now += millis;
      if (window.add(new GarbageWatch.Interval(millis, pausedMillis), full)) {
        return now / 1000;
      }
    }
    return -1;
  }

  @Test
  void aStallIsSeenWithinTheTimeoutHoweverLongTheJvmWasHealthy() {
    assertThat(run(1000, 1000, 0, true)).isNegative();
    assertThat(run(60, 1000, 950, true)).isBetween(1025L, 1031L);
  }

  @Test
  void aLargeHeapsStallIsSeenAfterAFewOfItsPauses() {
    assertThat(run(9, 10_000, 9900, true)).isEqualTo(50);
  }

  @Test
  void heavyCollectionIsNoStallWhileWorkGetsDoneOrThereIsRoom() {
    assertThat(run(300, 1000, 800, true)).isNegative();
    assertThat(run(300, 1000, 990, false)).isNegative();
  }

  @Test
  void neitherOneLongPauseNorAShortBurstIsAStall() {
    assertThat(run(40, 1000, 0, true)).isNegative();
    assertThat(run(1, 90_000, 90_000, true)).isNegative();
    assertThat(run(40, 1000, 10, true)).isNegative();
    assertThat(run(20, 1000, 990, true)).isNegative();
    assertThat(run(40, 1000, 10, true)).isNegative();
  }
}
