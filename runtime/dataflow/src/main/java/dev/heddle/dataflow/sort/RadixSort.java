package dev.heddle.dataflow.sort;

/** A stable sort of unsigned longs. Each key's companion moves with it. */
final class RadixSort {
  private static final int SMALL = 48;

  private final long[] keys;
  private final long[] companions;
  private final long[] spareKeys;
  private final long[] spareCompanions;

  RadixSort(long[] keys, long[] companions, int size) {
    this.keys = keys;
    this.companions = companions;
    this.spareKeys = new long[size];
    this.spareCompanions = new long[size];
  }

  /** Splits the range by the eight highest bits in which its keys differ, then sorts each part. */
  void sort(int from, int to) {
    if (to - from <= SMALL) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    for (int at = from + 1; at < to; at++) {
      differing |= keys[at] ^ keys[from];
    }
    if (differing == 0) {
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    int start = from;
    for (int end : distribute(from, to, shift)) {
      if (end - start > 1) {
        sort(start, end);
      }
      start = end;
    }
  }

  /** Gives where each bucket ends. */
  private int[] distribute(int from, int to, int shift) {
    int[] positions = new int[256];
    for (int at = from; at < to; at++) {
      positions[(int) (keys[at] >>> shift) & 0xff]++;
    }
    int start = from;
    for (int bucket = 0; bucket < positions.length; bucket++) {
      int count = positions[bucket];
      positions[bucket] = start;
      start += count;
    }
    for (int at = from; at < to; at++) {
      int target = positions[(int) (keys[at] >>> shift) & 0xff]++;
      spareKeys[target] = keys[at];
      spareCompanions[target] = companions[at];
    }
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(spareCompanions, from, companions, from, to - from);
    return positions;
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long key = keys[next];
      long companion = companions[next];
      int at = next;
      for (; at > from && keys[at - 1] + Long.MIN_VALUE > key + Long.MIN_VALUE; at--) {
        keys[at] = keys[at - 1];
        companions[at] = companions[at - 1];
      }
      keys[at] = key;
      companions[at] = companion;
    }
  }
}
