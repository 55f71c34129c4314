package dev.heddle.api.lineage;

import org.apache.spark.Partition;
import org.jspecify.annotations.Nullable;

/** A partition that shows what it reads: one of Hadoop's splits, or a part of a union. */
public abstract class SplitPartition implements Partition {
  private static final long serialVersionUID = 1L;

  private final int rddId;
  private final int index;

  /** The built-in partition that this one stands for, if a node has listed the split. */
  @Nullable NodePartition listed;

  protected SplitPartition(int rddId, int index) {
    this.rddId = rddId;
    this.index = index;
  }

  @Override
  public int index() {
    return index;
  }

  /** Lets this stand for a partition that a built-in RDD has listed. */
  public final Partition standingFor(Partition given) {
    listed = given instanceof SplitPartition shown ? shown.listed : (NodePartition) given;
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (listed != null && other instanceof SplitPartition split && listed.equals(split.listed));
  }

  @Override
  public int hashCode() {
    return 31 * (31 + rddId) + index;
  }
}
