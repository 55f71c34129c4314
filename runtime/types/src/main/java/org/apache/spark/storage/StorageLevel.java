package org.apache.spark.storage;

import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and in what form a cached dataset is kept. It has the methods of {@code Externalizable} but
 * does not implement it, since levels that are already stored were written by their fields.
 */
public class StorageLevel implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int DISK = 8;
  private static final int MEMORY = 4;
  private static final int OFF_HEAP = 2;
  private static final int OBJECTS = 1;
  private static final Map<String, StorageLevel> NAMED =
      Map.ofEntries(
          Map.entry("NONE", new StorageLevel(0, 1)),
          Map.entry("DISK_ONLY", new StorageLevel(DISK, 1)),
          Map.entry("DISK_ONLY_2", new StorageLevel(DISK, 2)),
          Map.entry("DISK_ONLY_3", new StorageLevel(DISK, 3)),
          Map.entry("MEMORY_ONLY", new StorageLevel(MEMORY | OBJECTS, 1)),
          Map.entry("MEMORY_ONLY_2", new StorageLevel(MEMORY | OBJECTS, 2)),
          Map.entry("MEMORY_ONLY_SER", new StorageLevel(MEMORY, 1)),
          Map.entry("MEMORY_ONLY_SER_2", new StorageLevel(MEMORY, 2)),
          Map.entry("MEMORY_AND_DISK", new StorageLevel(DISK | MEMORY | OBJECTS, 1)),
          Map.entry("MEMORY_AND_DISK_2", new StorageLevel(DISK | MEMORY | OBJECTS, 2)),
          Map.entry("MEMORY_AND_DISK_SER", new StorageLevel(DISK | MEMORY, 1)),
          Map.entry("MEMORY_AND_DISK_SER_2", new StorageLevel(DISK | MEMORY, 2)),
          Map.entry("OFF_HEAP", new StorageLevel(DISK | MEMORY | OFF_HEAP, 1)));

  private int flags;
  private int replication;

  public StorageLevel() {
    this(MEMORY, 1);
  }

  public StorageLevel(int flags, int replication) {
    this.flags = flags;
    this.replication = replication;
  }

  public StorageLevel(
      boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replication) {
    this(
        (disk ? DISK : 0)
            | (memory ? MEMORY : 0)
            | (offHeap ? OFF_HEAP : 0)
            | (deserialized ? OBJECTS : 0),
        replication);
  }

  public static StorageLevel apply(int flags, int replication) {
    StorageLevel level = new StorageLevel(flags, replication);
    return NAMED.values().stream().filter(level::equals).findAny().orElse(level);
  }

  public static StorageLevel apply(
      boolean disk, boolean memory, boolean offHeap, boolean deserialized, int replication) {
    return apply(
        new StorageLevel(disk, memory, offHeap, deserialized, replication).flags, replication);
  }

  public static StorageLevel apply(
      boolean disk, boolean memory, boolean deserialized, int replication) {
    return apply(disk, memory, false, deserialized, replication);
  }

  public static int apply$default$4() {
    return 1;
  }

  public static StorageLevel apply(ObjectInput in) throws IOException {
    StorageLevel read = new StorageLevel();
    read.readExternal(in);
    return apply(read.flags, read.replication);
  }

  public static StorageLevel fromString(String name) {
    StorageLevel level = NAMED.get(name);
    if (level == null) {
      throw new IllegalArgumentException("Invalid StorageLevel: " + name);
    }
    return level;
  }

  public static StorageLevel NONE() {
    return fromString("NONE");
  }

  public static StorageLevel DISK_ONLY() {
    return fromString("DISK_ONLY");
  }

  public static StorageLevel DISK_ONLY_2() {
    return fromString("DISK_ONLY_2");
  }

  public static StorageLevel DISK_ONLY_3() {
    return fromString("DISK_ONLY_3");
  }

  public static StorageLevel MEMORY_ONLY() {
    return fromString("MEMORY_ONLY");
  }

  public static StorageLevel MEMORY_ONLY_2() {
    return fromString("MEMORY_ONLY_2");
  }

  public static StorageLevel MEMORY_ONLY_SER() {
    return fromString("MEMORY_ONLY_SER");
  }

  public static StorageLevel MEMORY_ONLY_SER_2() {
    return fromString("MEMORY_ONLY_SER_2");
  }

  public static StorageLevel MEMORY_AND_DISK() {
    return fromString("MEMORY_AND_DISK");
  }

  public static StorageLevel MEMORY_AND_DISK_2() {
    return fromString("MEMORY_AND_DISK_2");
  }

  public static StorageLevel MEMORY_AND_DISK_SER() {
    return fromString("MEMORY_AND_DISK_SER");
  }

  public static StorageLevel MEMORY_AND_DISK_SER_2() {
    return fromString("MEMORY_AND_DISK_SER_2");
  }

  public static StorageLevel OFF_HEAP() {
    return fromString("OFF_HEAP");
  }

  public boolean useDisk() {
    return (flags & DISK) != 0;
  }

  public boolean useMemory() {
    return (flags & MEMORY) != 0;
  }

  public boolean useOffHeap() {
    return (flags & OFF_HEAP) != 0;
  }

  public boolean deserialized() {
    return (flags & OBJECTS) != 0;
  }

  public int replication() {
    return replication;
  }

  public boolean isValid() {
    return (useMemory() || useDisk()) && replication > 0;
  }

  public int toInt() {
    return flags;
  }

  public void writeExternal(ObjectOutput out) throws IOException {
    out.writeByte(flags);
    out.writeByte(replication);
  }

  public void readExternal(ObjectInput in) throws IOException {
    flags = in.readByte();
    replication = in.readByte();
  }

  @Override
  public StorageLevel clone() {
    return new StorageLevel(flags, replication);
  }

  public String description() {
    return (useDisk() ? "Disk " : "")
        + (useMemory() ? (useOffHeap() ? "Memory (off heap) " : "Memory ") : "")
        + (deserialized() ? "Deserialized " : "Serialized ")
        + replication
        + "x Replicated";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StorageLevel level
        && flags == level.flags
        && replication == level.replication;
  }

  @Override
  public int hashCode() {
    return flags * 41 + replication;
  }

  @Override
  public String toString() {
    return "StorageLevel("
        + (useDisk() ? "disk, " : "")
        + (useMemory() ? "memory, " : "")
        + (useOffHeap() ? "offheap, " : "")
        + (deserialized() ? "deserialized, " : "")
        + replication
        + " replicas)";
  }
}
