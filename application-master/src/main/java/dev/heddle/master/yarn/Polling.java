package dev.heddle.master.yarn;

import java.time.Duration;

/** Paces the polling of YARN: quick while an answer is likely, slower the longer it takes. */
public final class Polling {
  private static final long QUICKEST_MILLISECONDS = 10;
  private static final Duration PATIENCE = Duration.ofSeconds(6);

  private final long startedAt = System.nanoTime();
  private boolean explained;

  /** Milliseconds until the next poll. The delay grows so that it adds about 2% to the wait. */
  public long delay(Duration slowest) {
    return Math.min(slowest.toMillis(), QUICKEST_MILLISECONDS + waited().toMillis() / 50);
  }

  /** True once, when the wait has become long enough to tell the user about. */
  public boolean needsExplaining() {
    if (explained || waited().compareTo(PATIENCE) < 0) {
      return false;
    }
    explained = true;
    return true;
  }

  private Duration waited() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }
}
