package org.apache.spark.shuffle;

/** Spark's way to move shuffle output off an executor. Heddle keeps the executor instead. */
public interface MigratableResolver {
  /** Has nothing to do, since no shuffle is moved. */
  default void addShuffleToSkip(int shuffleId) {}
}
