package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSource;

/**
 * A checksum of a map task's records, and of the partition that each goes to. Two attempts that
 * send the same records to the same places in another order differ only in the top 20 bits.
 */
public final class RecordChecksum {
  private static final long CONTENT_BITS = -1L >>> 20;

  private long contentSum;
  private long orderSum;

  public void add(int partition, byte[] source, int start, int length) {
    contentSum += hash(partition, source, start, length);
    orderSum += contentSum;
  }

  public long value() {
    return contentSum & CONTENT_BITS | orderSum & ~CONTENT_BITS;
  }

  private static long hash(int partition, byte[] source, int start, int length) {
    long hash = (long) partition << 32 | length;
    int at = start;
    int end = start + length;
    // Two words a step, since each step waits for the last one's multiplication.
    for (; at + 2 * Long.BYTES <= end; at += 2 * Long.BYTES) {
      long first = mix(~ByteSource.longAt(source, at));
      hash = mix(hash) + first + ByteSource.longAt(source, at + Long.BYTES);
    }
    if (at + Long.BYTES <= end) {
      hash = mix(hash) + ByteSource.longAt(source, at);
      at += Long.BYTES;
    }
    long tail = 0;
    if (at + Long.BYTES <= source.length) {
      tail = ByteSource.longAt(source, at) & ((1L << 8 * (end - at)) - 1);
    } else {
      for (int last = end - 1; last >= at; last--) {
        tail = tail << 8 | (source[last] & 0xff);
      }
    }
    return mix(mix(mix(hash) + tail));
  }

  private static long mix(long value) {
    long product = value * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> 29);
  }
}
