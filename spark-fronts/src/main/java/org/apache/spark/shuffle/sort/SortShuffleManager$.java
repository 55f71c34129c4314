package org.apache.spark.shuffle.sort;

/** The constants that SQL reads. */
public final class SortShuffleManager$ {
  public static final SortShuffleManager$ MODULE$ = new SortShuffleManager$();

  private SortShuffleManager$() {}

  /** Up to this many reducers, SQL trusts that each row is serialized as it comes. */
  public int MAX_SHUFFLE_OUTPUT_PARTITIONS_FOR_SERIALIZED_MODE() {
    return 1 << 24;
  }

  /** A local property that SQL sets. Heddle always fetches neighbouring blocks together. */
  public String FETCH_SHUFFLE_BLOCKS_IN_BATCH_ENABLED_KEY() {
    return "__fetch_continuous_blocks_in_batch_enabled";
  }
}
