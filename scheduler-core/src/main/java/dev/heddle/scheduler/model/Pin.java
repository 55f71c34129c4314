package dev.heddle.scheduler.model;

import java.util.Set;

/**
 * Makes all jobs that read one dataset see the same version of it: the one that the first of them
 * to succeed saw. A dataset's version is the greatest of those of the shuffles that it reads, and a
 * shuffle's rises whenever it is rolled back. Only the scheduler's thread sets it.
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

  /** The greatest version that a job may read. Any will do until one has succeeded. */
  public long version() {
    return version;
  }

  /** The program has received something that derives from this version. */
  public void hold(long seen) {
    version = Math.min(version, seen);
  }
}
