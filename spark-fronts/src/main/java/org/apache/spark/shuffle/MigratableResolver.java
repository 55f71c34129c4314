package org.apache.spark.shuffle;

/** What Spark would move off an executor that leaves. Heddle keeps the executor instead. */
public interface MigratableResolver {
  /** Has nothing to do, since no shuffle is moved. */
  default void addShuffleToSkip(int shuffleId) {}
}
