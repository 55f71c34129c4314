package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSource;
import java.io.IOException;
import java.util.Objects;

/** Whole segments, one after another, in a range of an array that must not be changed. */
public record Slice(byte[] bytes, int start, int end) {
  public boolean isEmpty() {
    return start == end;
  }

  public int length() {
    return end - start;
  }

  /** The first segment's producer. It is never negative, but has not been checked yet. */
  public int firstProducer() throws IOException {
    return header(false);
  }

  public Slice firstSegment() throws IOException {
    return new Slice(bytes, start, header(true));
  }

  /** Returns the first segment's end if {@code wantsEnd}, and otherwise its producer. */
  private int header(boolean wantsEnd) throws IOException {
    try {
      ByteSource header = new ByteSource();
      header.point(bytes, start);
      int producer = Objects.checkIndex(header.readLength(), Integer.MAX_VALUE);
      if (!wantsEnd) {
        return producer;
      }
      header.readUnsigned();
      int length = header.readLength();
      return Objects.checkFromIndexSize(header.position() + Integer.BYTES, length, end) + length;
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("a segment's header is corrupt", e);
    }
  }
}
