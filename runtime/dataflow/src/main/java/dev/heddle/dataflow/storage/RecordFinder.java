package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Decoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Finds records by position in a store that has one partition and one writer. It keeps one segment
 * at hand, so a record near the last one costs no reading. Not thread-safe.
 */
public final class RecordFinder {
  private final SegmentStore store;
  private final Codec codec;
  private final Decoder decoder;

  /** The position of the first record of each segment, as far as they have been read. */
  private final List<Integer> firsts = new ArrayList<>(List.of(0));

  // The segment at hand. The offsets are the start and the end of each record in turn.
  private byte[] bytes = {};
  private int[] offsets = new int[16];
  private int first;
  private int count;
  private int recordEnd;

  public RecordFinder(SegmentStore store, Codec codec) {
    this.store = store;
    this.codec = codec;
    this.decoder = codec.newDecoder();
  }

  /** Returns the decoder placed at a record, which must exist. It ends at {@link #recordEnd}. */
  public Decoder find(int position) {
    while (position < first || position - first >= count) {
      int found = Collections.binarySearch(firsts, position);
      load(found < 0 ? ~found - 1 : found);
    }
    decoder.point(bytes, offsets[2 * (position - first)]);
    recordEnd = offsets[2 * (position - first) + 1];
    return decoder;
  }

  public int recordEnd() {
    return recordEnd;
  }

  private void load(int segment) {
    SegmentSource segments = store.readFrom(0, segment);
    first = firsts.get(segment);
    count = 0;
    SegmentReader<?> records =
        new SegmentReader<>(() -> count == 0 ? segments.next() : null, codec);
    do {
      Decoder record = records.nextEncoded();
      if (2 * count == offsets.length) {
        offsets = Arrays.copyOf(offsets, 4 * count);
      }
      bytes = record.array();
      offsets[2 * count] = record.position();
      offsets[2 * count++ + 1] = records.recordEnd();
    } while (records.hasNext());
    if (segment + 1 == firsts.size()) {
      firsts.add(first + count);
    }
  }
}
