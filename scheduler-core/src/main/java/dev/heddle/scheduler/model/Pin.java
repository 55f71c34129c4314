package dev.heddle.scheduler.model;

import java.util.Set;

/**
 * Makes all jobs that read a dataset see the same version of it: the version that the first
 * successful job saw. A shuffle's version rises whenever it is rolled back, and a dataset has the
 * highest version among the shuffles that it reads. Only the scheduler's thread sets a pin.
 */
public final class Pin {
  private static final long UNSET = Long.MAX_VALUE;

  /**
   * How one stage computes a pinned dataset.
   *
   * @param shuffles those of the stage's inputs that the dataset derives from
   * @param checkpointVersion the greatest version of a checkpoint that it derives from, or 0
   */
  public record Use(Pin pin, Set<Integer> shuffles, long checkpointVersion) {}

  private final String operation;
  private volatile long version = UNSET;

  /** The operation is the one that needs the pin, such as {@code take at Main.java:20}. */
  public Pin(String operation) {
    this.operation = operation;
  }

  public String operation() {
    return operation;
  }

  /** The highest version that a job may read. There is no limit until a job has succeeded. */
  public long version() {
    return version;
  }

  /** The program has received something that derives from this version. */
  public void hold(long seen) {
    version = Math.min(version, seen);
  }
}
