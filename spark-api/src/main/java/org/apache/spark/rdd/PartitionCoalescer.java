package org.apache.spark.rdd;

/** Chooses which partitions {@code coalesce} joins. */
public interface PartitionCoalescer {
  PartitionGroup[] coalesce(int mostPartitions, RDD<?> parent);
}
