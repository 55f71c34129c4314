package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSource;
import java.io.IOException;
import java.util.zip.CRC32C;

/**
 * Parses the header of one segment after another, and checks the segment by it. Not thread-safe.
 */
final class SegmentHeader {
  private final ByteSource source = new ByteSource();
  private final CRC32C crc = new CRC32C();
  int producer;
  long attempt;
  int recordsStart;
  int end;

  /** A segment's checksum: the CRC of its records, mixed with its producer and attempt. */
  static int seal(CRC32C records, int producer, long attempt) {
    return (int) records.getValue() + 31 * (producer * 65_537 + Long.hashCode(attempt));
  }

  /** Takes the segment that begins at {@code start}, and throws unless it is whole and intact. */
  void read(byte[] bytes, int start, int limit) throws IOException {
    boolean intact;
    try {
      source.point(bytes, start);
      producer = source.readLength();
      attempt = source.readUnsigned();
      int length = source.readLength();
      int expected = source.readInt();
      recordsStart = source.position();
      end = recordsStart + length;
      crc.reset();
      crc.update(bytes, recordsStart, length);
      intact =
          length > 0 && length <= limit - recordsStart && seal(crc, producer, attempt) == expected;
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("a segment's header is corrupt", e);
    }
    if (!intact) {
      throw new IOException("a segment does not match its checksum");
    }
  }
}
