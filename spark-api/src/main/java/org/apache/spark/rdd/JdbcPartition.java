package org.apache.spark.rdd;

import org.apache.spark.Partition;

/** The keys from one bound to another, with both. */
public record JdbcPartition(int index, long lower, long upper) implements Partition {}
