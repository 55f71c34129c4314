package org.apache.spark.rdd;

import org.apache.spark.Partition;
import scala.Option;
import scala.collection.mutable.ArrayBuffer;

/** The partitions that {@code coalesce} joins into one, and the host on which it should run. */
public class PartitionGroup {
  private final Option<String> host;
  private final ArrayBuffer<Partition> partitions = new ArrayBuffer<>();

  public PartitionGroup(Option<String> host) {
    this.host = host;
  }

  public static Option<String> $lessinit$greater$default$1() {
    return Option.empty();
  }

  public Option<String> prefLoc() {
    return host;
  }

  public ArrayBuffer<Partition> partitions() {
    return partitions;
  }

  public int numPartitions() {
    return partitions.length();
  }
}
