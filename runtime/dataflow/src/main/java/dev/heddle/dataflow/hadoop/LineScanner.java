package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.codec.ByteSource;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one split of a UTF-8 file, by Hadoop's rules: LF, CR or CRLF ends a line, a byte
 * order mark is dropped, and a line belongs to the split that holds the byte before it.
 */
final class LineScanner extends InputRecords<String> {
  private static final int LARGEST_READ = 1 << 17;
  private static final int LONGEST_LINE = 1 << 30;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final InputStream in;
  private final long splitStart;
  private final long splitEnd;
  private byte[] buffer;

  // The offset in the file of the buffer's first byte.
  private long bufferStart;
  private int position;
  private int limit;
  private boolean begun;
  private boolean exhausted;

  /** The stream must stand at {@code start} before the first line is asked for. */
  private LineScanner(InputStream in, long start, long length, RunningTask task) {
    super(in, length, task);
    this.in = in;
    this.splitStart = start;
    this.splitEnd = start + length;
    this.bufferStart = start;
    this.buffer = new byte[(int) Math.min(LARGEST_READ, length + 256)];
  }

  /** Whether Hadoop's reader would give every line, however long. */
  static boolean suits(Configuration configuration) {
    return configuration.get(LineRecordReader.MAX_LINE_LENGTH) == null;
  }

  static LineScanner open(
      Path file, long start, long length, Configuration configuration, RunningTask task)
      throws IOException {
    FSDataInputStream in = file.getFileSystem(configuration).open(file);
    LineScanner lines = new LineScanner(in, start, length, task);
    if (start > 0) {
      in.seek(start);
    }
    return lines;
  }

  @Override
  @Nullable String read() throws IOException {
    // The file's first line begins before any byte order mark, so it is in the first split.
    boolean first = !begun && splitStart == 0;
    if (!begun) {
      begin();
    }
    String line = first || bufferStart + position <= splitEnd ? nextLine() : null;
    if (line == null) {
      // The task keeps this object until it ends, perhaps with thousands like it.
      buffer = new byte[0];
    }
    return line;
  }

  private void begin() throws IOException {
    begun = true;
    if (splitStart > 0) {
      nextLine();
      return;
    }
    while (limit < BYTE_ORDER_MARK.length && !exhausted) {
      fill();
    }
    if (Arrays.equals(buffer, 0, Math.min(limit, 3), BYTE_ORDER_MARK, 0, 3)) {
      position = 3;
    }
  }

  private @Nullable String nextLine() throws IOException {
    int end = findTerminator(position);
    // A CR at the end of the buffer may be half of a CRLF.
    while (!exhausted && (end == limit || (end == limit - 1 && buffer[end] == '\r'))) {
      int scanned = end - position;
      fill();
      end = findTerminator(position + scanned);
    }
    if (position == limit) {
      return null;
    }
    String line = new String(buffer, position, end - position, StandardCharsets.UTF_8);
    boolean twoBytes = end + 1 < limit && buffer[end] == '\r' && buffer[end + 1] == '\n';
    position = Math.min(limit, end + (twoBytes ? 2 : 1));
    return line;
  }

  /**
   * Tests eight bytes at a time for any that is no higher than CR. Gives the limit if none ends a
   * line.
   */
  private int findTerminator(int from) {
    byte[] bytes = buffer;
    int at = from;
    while (at < limit) {
      if (at + Long.BYTES <= limit) {
        long word = ByteSource.longAt(bytes, at);
        long low = (word - EACH_BYTE * ('\r' + 1)) & ~word & EACH_BYTE << 7;
        at += Long.numberOfTrailingZeros(low) >>> 3;
        if (low == 0) {
          continue;
        }
      }
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        return at;
      }
      at++;
    }
    return limit;
  }

  /** Moves the unfinished line to the front of the buffer and reads more behind it. */
  private void fill() throws IOException {
    int kept = limit - position;
    if (kept == LONGEST_LINE) {
      // An IOException would pass for damage, which the settings may excuse.
      throw Unchecked.rethrow(
          new SparkException(
              "A line is longer than 1 GiB. Read such a file with binaryFiles or a Hadoop input format."));
    }
    if (kept == buffer.length) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(LONGEST_LINE, 2L * kept));
    } else if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, kept);
    }
    bufferStart += position;
    position = 0;
    int count = in.read(buffer, kept, Math.min(LARGEST_READ, buffer.length - kept));
    exhausted = count < 0;
    limit = kept + Math.max(0, count);
  }
}
