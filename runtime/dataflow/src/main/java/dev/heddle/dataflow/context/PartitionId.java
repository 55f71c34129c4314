package dev.heddle.dataflow.context;

import org.jspecify.annotations.Nullable;

/** One partition of one lineage node. */
public record PartitionId(int node, int partition) {
  // Written out because a record's generated methods are slow to link in a fresh JVM.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PartitionId id && id.node == node && id.partition == partition;
  }

  @Override
  public int hashCode() {
    return node * 65_599 + partition;
  }
}
