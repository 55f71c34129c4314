package org.apache.spark.rdd;

import org.apache.spark.Partition;

/** The keys from one bound to another, both inclusive. */
public record JdbcPartition(int index, long lower, long upper) implements Partition {}
