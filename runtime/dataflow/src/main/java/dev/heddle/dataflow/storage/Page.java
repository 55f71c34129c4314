package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.memory.Evictable;
import java.io.IOException;

/** Immutable segments, numbered from 0, that move from memory to a file when the room is needed. */
final class Page implements Evictable {
  private sealed interface Place {}

  /** A page in memory, with the partition of each segment. */
  private record InMemory(byte[] bytes, int[] partitions) implements Place {}

  /** A page in a spill file, with the address of each segment. */
  private record OnDisk(SpillFile file, int[] addresses) implements Place {}

  /** The first segment's producer. Only a page copied from another executor has several. */
  final int producer;

  private final int[] ends;
  private final Spiller spiller;
  private volatile Place place;

  Page(int producer, byte[] bytes, int[] partitions, int[] ends, Spiller spiller) {
    this.producer = producer;
    this.ends = ends;
    this.spiller = spiller;
    this.place = new InMemory(bytes, partitions);
  }

  int segmentCount() {
    return ends.length;
  }

  int length() {
    return ends[ends.length - 1];
  }

  int lengthOf(int segment) {
    return ends[segment] - startOf(segment);
  }

  private int startOf(int segment) {
    return segment == 0 ? 0 : ends[segment - 1];
  }

  /** A segment's partition. Call it only while the page is in memory. */
  int partitionOf(int segment) {
    return ((InMemory) place).partitions()[segment];
  }

  @Override
  public void evict() throws IOException {
    spiller.spill(this);
  }

  void moveTo(SpillFile file, int[] addresses) {
    place = new OnDisk(file, addresses);
  }

  boolean isOnDisk() {
    return place instanceof OnDisk;
  }

  Slice read(int segment) throws IOException {
    Place now = place;
    return now instanceof OnDisk spilled
        ? spilled.file().read(spilled.addresses()[segment], lengthOf(segment))
        : new Slice(((InMemory) now).bytes(), startOf(segment), ends[segment]);
  }

  /** Copies a segment from memory to the target. One on disk is added to {@code reads} instead. */
  void copy(int segment, byte[] target, int offset, DiskReads reads) {
    Place now = place;
    if (now instanceof OnDisk spilled) {
      reads.add(spilled.file(), spilled.addresses()[segment], lengthOf(segment), offset);
    } else {
      System.arraycopy(
          ((InMemory) now).bytes(), startOf(segment), target, offset, lengthOf(segment));
    }
  }
}
