package org.apache.spark.storage;

import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.driver.text.Quantities;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.math.Ordered;

/** An RDD, and how much of it is cached. */
public class RDDInfo extends RDDInfoInternals implements Ordered<RDDInfo> {
  private final int id;
  private final String name;
  private final int numPartitions;
  private final StorageLevel storageLevel;

  private final Seq<Object> parentIds;
  private final CallSite callSite;
  private int numCachedPartitions;
  private long memSize;
  private long diskSize;

  public RDDInfo(
      int id,
      String name,
      int numPartitions,
      StorageLevel storageLevel,
      Seq<Object> parentIds,
      CallSite callSite,
      @Nullable String scopeJson) {
    super(scopeJson);
    this.id = id;
    this.name = name;
    this.numPartitions = numPartitions;
    this.storageLevel = storageLevel;

    this.parentIds = parentIds;
    this.callSite = callSite;
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public int numPartitions() {
    return numPartitions;
  }

  public StorageLevel storageLevel() {
    return storageLevel;
  }

  public Seq<Object> parentIds() {
    return parentIds;
  }

  public String callSite() {
    return callSite.toString();
  }

  public int numCachedPartitions() {
    return numCachedPartitions;
  }

  public long memSize() {
    return memSize;
  }

  public long diskSize() {
    return diskSize;
  }

  public void numCachedPartitions_$eq(int count) {
    numCachedPartitions = count;
  }

  public void memSize_$eq(long bytes) {
    memSize = bytes;
  }

  public void diskSize_$eq(long bytes) {
    diskSize = bytes;
  }

  public boolean isCached() {
    return numCachedPartitions > 0;
  }

  @Override
  public int compare(RDDInfo other) {
    return id - other.id;
  }

  @Override
  public String toString() {
    return "RDD \"%s\" (%d) StorageLevel: %s; CachedPartitions: %d; TotalPartitions: %d; MemorySize: %s; DiskSize: %s"
        .formatted(
            name,
            id,
            storageLevel,
            numCachedPartitions,
            numPartitions,
            size(memSize),
            size(diskSize));
  }

  private static String size(long bytes) {
    return Quantities.bytes(bytes).replace(" B", ".0 B");
  }
}
