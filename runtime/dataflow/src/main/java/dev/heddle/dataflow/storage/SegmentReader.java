package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Steps through the records in segments, after checking each segment's CRC. Not thread-safe. */
public class SegmentReader<T> implements Iterator<T> {
  private final SliceSource slices;
  private final Decoder decoder;
  private final SegmentHeader header = new SegmentHeader();
  private byte[] bytes = {};
  private int sliceEnd;
  private int segmentEnd;
  private int recordEnd;
  private long records;

  public SegmentReader(SliceSource slices, Codec codec) {
    this.slices = slices;
    this.decoder = codec.newDecoder();
  }

  /** Called for each intact segment. False skips it. */
  protected boolean accept(int producer, long attempt, int length) {
    return true;
  }

  /** Called whenever the reader finds that there are no more segments. */
  protected void ended() {}

  /** What to throw when bytes cannot be had or are damaged. */
  protected RuntimeException unreadable(IOException cause) {
    return new UnreadableSpill(cause);
  }

  @Override
  public final boolean hasNext() {
    return recordEnd < segmentEnd || nextSegment();
  }

  private boolean nextSegment() {
    try {
      while (true) {
        if (segmentEnd == sliceEnd) {
          Slice slice = slices.next();
          if (slice == null) {
            ended();
            return false;
          }
          bytes = slice.bytes();
          segmentEnd = slice.start();
          sliceEnd = slice.end();
        } else if (openSegment()) {
          return true;
        }
        recordEnd = segmentEnd;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private boolean openSegment() throws IOException {
    header.read(bytes, segmentEnd, sliceEnd);
    recordEnd = header.recordsStart;
    segmentEnd = header.end;
    return accept(header.producer, header.attempt, segmentEnd - recordEnd);
  }

  @Override
  public final T next() {
    return Unchecked.cast(nextEncoded().readRecord());
  }

  /**
   * Gives the decoder placed at the next record, which ends at {@link #recordEnd}. The caller may
   * point the decoder elsewhere.
   */
  public final Decoder nextEncoded() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    decoder.point(bytes, recordEnd);
    int length = decoder.readLength();
    recordEnd = decoder.position() + length;
    records++;
    return decoder;
  }

  public final int recordEnd() {
    return recordEnd;
  }

  public final long recordsRead() {
    return records;
  }
}
