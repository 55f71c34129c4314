package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSink;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The segments that a store held of a range at one moment: by producer, then by partition, and then
 * in the order written. A segment's key is those three numbers, and serves as its cursor.
 */
final class SegmentOrder {
  // The fields that a store's index has for each segment.
  static final int PAGE = 0;
  static final int SEGMENT = 1;
  static final int PRODUCER = 2;
  static final int INDEX_WIDTH = 3;

  private static final int PRODUCER_SHIFT = 39;

  private final int[][] entries;
  private final Page[] pages;
  private final int numberBits;
  private final long[] keys;

  /** How many segments the range's partitions had, from all producers. */
  final int segmentsSeen;

  SegmentOrder(SegmentRange range, int[] @Nullable [] index, int[] counts, Page[] pages) {
    this.entries = new int[range.partitions()][];
    this.pages = pages;
    this.numberBits = PRODUCER_SHIFT - 32 + Integer.numberOfLeadingZeros(entries.length - 1);
    this.segmentsSeen = count(range, counts);
    long[] found = new long[segmentsSeen];
    int kept = 0;
    for (int offset = 0; offset < entries.length; offset++) {
      int[] own = index[range.firstPartition() + offset];
      if (own == null) {
        continue;
      }
      entries[offset] = own;
      for (int number = 0; number < counts[range.firstPartition() + offset]; number++) {
        int producer = own[number * INDEX_WIDTH + PRODUCER];
        if (range.includesProducer(producer)) {
          found[kept++] = key(producer, offset, number);
        }
      }
    }
    this.keys = kept == found.length ? found : Arrays.copyOf(found, kept);
    Arrays.sort(keys);
  }

  static int count(SegmentRange range, int[] counts) {
    int total = 0;
    for (int partition = range.firstPartition(); partition < range.endPartition(); partition++) {
      total += counts[partition];
    }
    return total;
  }

  private long key(int producer, int offset, long number) {
    if (number >> numberBits != 0 || producer >> (Long.SIZE - 1 - PRODUCER_SHIFT) != 0) {
      throw new IllegalStateException(
          "A shuffle has too many partitions for one task to read. Use fewer, before or after it.");
    }
    return (long) producer << PRODUCER_SHIFT | (long) offset << numberBits | number;
  }

  static int producerAt(long cursor) {
    return (int) (cursor >> PRODUCER_SHIFT);
  }

  Reading from(long cursor) {
    int found = Arrays.binarySearch(keys, cursor);
    return new Reading(found < 0 ? ~found : found);
  }

  private int field(int position, int field) {
    long place = keys[position] & ((1L << PRODUCER_SHIFT) - 1);
    int number = (int) (place & ((1L << numberBits) - 1));
    return entries[(int) (place >> numberBits)][number * INDEX_WIDTH + field];
  }

  private Page pageAt(int position) {
    return pages[field(position, PAGE)];
  }

  /** A place in the order, which moves on as segments are taken. */
  final class Reading implements SegmentSource {
    private int position;

    private Reading(int position) {
      this.position = position;
    }

    @Override
    public @Nullable Slice next() throws IOException {
      if (position == keys.length) {
        return null;
      }
      return pageAt(position).read(field(position++, SEGMENT));
    }

    /** Copies the number of bytes that {@link #lengthOfChunk} gave. */
    void copy(int length, ByteSink out) throws IOException {
      out.ensure(length);
      DiskReads reads = new DiskReads();
      for (int end = out.size() + length; out.size() < end; position++) {
        Page page = pageAt(position);
        int segment = field(position, SEGMENT);
        page.copy(segment, out.array(), out.size(), reads);
        out.seek(out.size() + page.lengthOf(segment));
      }
      reads.readInto(out.array());
    }

    @Override
    public int nextProducer() {
      return position == keys.length ? NONE : producerAt(keys[position]);
    }

    int lengthOfChunk(BlockRequest request) {
      int length = 0;
      for (int at = position; at < keys.length && length < Chunk.TARGET_BYTES; at++) {
        int more = pageAt(at).lengthOf(field(at, SEGMENT));
        boolean due = request.due() && producerAt(keys[at]) == nextProducer();
        if (!due && more > request.allowance() - length) {
          break;
        }
        length += more;
      }
      return length;
    }

    long cursor() {
      return position == keys.length ? Chunk.END : keys[position];
    }
  }
}
