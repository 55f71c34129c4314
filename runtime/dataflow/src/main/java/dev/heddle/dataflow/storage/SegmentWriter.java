package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Encoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Encodes records in arrival order into one buffer and, each time that fills, regroups them by
 * partition into a page of the store. Not thread-safe.
 */
public final class SegmentWriter {

  private final SegmentStore store;
  private final int producer;
  private final long attempt;
  private final boolean summed;
  private final int pageBytes;
  private final Encoder encoder;
  private final CRC32C crc = new CRC32C();
  private final RecordChecksum checksum = new RecordChecksum();
  private int[] partitions = new int[64];
  private int[] ends = new int[64];
  private long @Nullable [] bytesByPartition;
  private int buffered;
  private long writeNanos;
  private long records;
  private long bytes;

  SegmentWriter(
      SegmentStore store,
      Storage storage,
      int producer,
      long attempt,
      boolean summed,
      int pageBytes) {
    this.summed = summed;
    this.store = store;
    this.producer = producer;
    this.attempt = attempt;
    this.pageBytes = pageBytes;
    this.encoder = storage.codec().newEncoder(1024);
  }

  /** Writes a number before the next record. The reader must read that number first. */
  public void prefixNext(long number) {
    encoder.writeUnsigned(number);
  }

  public void write(int partition, @Nullable Object record) {
    encoder.writeRecord(record);
    added(partition);
  }

  public void writePair(int partition, @Nullable Object key, @Nullable Object value) {
    encoder.writePair(key, value);
    added(partition);
  }

  /** Copies a record that was encoded in this JVM or whose classes it has learnt. */
  public void writeEncoded(int partition, byte[] source, int offset, int length) {
    encoder.writeBytes(source, offset, length);
    added(partition);
  }

  private void added(int partition) {
    if (buffered == ends.length) {
      partitions = Arrays.copyOf(partitions, buffered * 2);
      ends = Arrays.copyOf(ends, buffered * 2);
    }
    partitions[buffered] = partition;
    ends[buffered++] = encoder.size();
    if (encoder.size() >= pageBytes) {
      flush();
    }
  }

  /** Makes all records so far readable. */
  public void flush() {
    if (buffered > 0) {
      long start = System.nanoTime();
      writePage();
      writeNanos += System.nanoTime() - start;
    }
  }

  /** The time spent making pages and storing them. */
  public long writeNanos() {
    return writeNanos;
  }

  private void writePage() {
    int[] positions = payloadLengths();
    int[] present = nonZero(positions);
    int[] payloadStarts = new int[present.length];
    int[] segmentEnds = new int[present.length];
    long total = 0;
    int fixedHeader =
        ByteSink.unsignedLength(producer) + ByteSink.unsignedLength(attempt) + Integer.BYTES;
    for (int segment = 0; segment < present.length; segment++) {
      int length = positions[present[segment]];
      if (bytesByPartition != null) {
        bytesByPartition[present[segment]] += length;
      }
      total += fixedHeader + ByteSink.unsignedLength(length);
      payloadStarts[segment] = Math.toIntExact(total);
      positions[present[segment]] = payloadStarts[segment];
      total += length;
      segmentEnds[segment] = Math.toIntExact(total);
    }
    ByteSink page = new ByteSink((int) total);
    scatter(page, positions);
    writeHeaders(page, payloadStarts, segmentEnds);
    try {
      store.addClasses(encoder.usedClasses());
      store.add(page.array(), present, segmentEnds, segment -> producer);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot spill to the local disk: " + e.getMessage(), e);
    }
    records += buffered;
    bytes += total;
    buffered = 0;
    encoder.seek(0);
  }

  private int[] payloadLengths() {
    int[] lengths = new int[store.partitionCount()];
    int start = 0;
    for (int record = 0; record < buffered; record++) {
      int length = ends[record] - start;
      lengths[partitions[record]] += ByteSink.unsignedLength(length) + length;
      start = ends[record];
    }
    return lengths;
  }

  private int[] nonZero(int[] lengths) {
    int[] present = new int[Math.min(buffered, lengths.length)];
    int count = 0;
    for (int partition = 0; partition < lengths.length; partition++) {
      if (lengths[partition] != 0) {
        present[count++] = partition;
      }
    }
    return Arrays.copyOf(present, count);
  }

  private void scatter(ByteSink page, int[] positions) {
    byte[] source = encoder.array();
    int start = 0;
    for (int record = 0; record < buffered; record++) {
      int partition = partitions[record];
      int length = ends[record] - start;
      page.seek(positions[partition]);
      page.writeUnsigned(length);
      page.writeBytes(source, start, length);
      positions[partition] = page.size();
      if (summed) {
        checksum.add(partition, source, start, length);
      }
      start += length;
    }
  }

  private void writeHeaders(ByteSink page, int[] payloadStarts, int[] segmentEnds) {
    for (int segment = 0; segment < segmentEnds.length; segment++) {
      int length = segmentEnds[segment] - payloadStarts[segment];
      crc.reset();
      crc.update(page.array(), payloadStarts[segment], length);
      page.seek(segment == 0 ? 0 : segmentEnds[segment - 1]);
      page.writeUnsigned(producer);
      page.writeUnsigned(attempt);
      page.writeUnsigned(length);
      page.writeInt(SegmentHeader.seal(crc, producer, attempt));
    }
  }

  /** From now on, adds the bytes of each partition's records to its element of the array. */
  public void countBytesIn(long[] totals) {
    bytesByPartition = totals;
  }

  public int partitionCount() {
    return store.partitionCount();
  }

  /** How many records have been flushed. */
  public long records() {
    return records;
  }

  public long bytes() {
    return bytes;
  }

  /** The {@link RecordChecksum} of what has been flushed. */
  public long checksum() {
    return checksum.value();
  }
}
