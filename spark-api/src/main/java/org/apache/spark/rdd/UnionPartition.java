package org.apache.spark.rdd;

import dev.heddle.api.lineage.SplitPartition;
import java.util.Objects;
import org.apache.spark.Partition;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** A partition of a union. SQL asks it which of the parts it comes from. */
public class UnionPartition<T> extends SplitPartition {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable RDD<T> part;
  private final int partIndex;
  private final int within;

  UnionPartition(int unionId, int index, RDD<T> part, int partIndex, int within) {
    super(unionId, index);
    this.part = part;
    this.partIndex = partIndex;
    this.within = within;
  }

  public int parentRddIndex() {
    return partIndex;
  }

  public Partition parentPartition() {
    return Objects.requireNonNull(part, "Only the driver knows a union's parts")
        .partitions()[within];
  }

  public Seq<String> preferredLocations() {
    Partition parent = parentPartition();
    return Objects.requireNonNull(part).preferredLocations(parent);
  }
}
