package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.storage.SegmentReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Gives the bytes that {@link BlockWriter}s took, one stream after another. Not thread-safe. */
public final class BlockReader {
  private final SegmentReader<?> blocks;
  private final BlockCodec codec;
  private byte[] buffer = {};
  private int position;
  private int limit;

  /** A decoder that stands after the next block's header, or null until that has been read. */
  private @Nullable Decoder next;

  private long nextHeader;

  BlockReader(SegmentReader<?> blocks, BlockCodec codec) {
    this.blocks = blocks;
    this.codec = codec;
  }

  /** Whether any stream has bytes left. The call leaves the {@link #array} unchanged. */
  public boolean hasMore() {
    return position < limit || next != null || blocks.hasNext();
  }

  /** Takes some bytes, and gives their offset in the {@link #array}, valid until the next call. */
  public int take(int length) {
    while (length > limit - position) {
      addBlock(length);
    }
    position += length;
    return position - length;
  }

  /** Takes the length that {@link BlockWriter#writeSized} put before a record. */
  public int takeLength() {
    int offset = take(Integer.BYTES);
    return (int) BlockWriter.LENGTH.get(buffer, offset);
  }

  public byte[] array() {
    return buffer;
  }

  /** Passes over the rest of the current stream, and gives the next one, or null at the end. */
  public @Nullable InputStream nextStream() {
    while (streamHasMore()) {
      position = limit;
    }
    if (!hasMore()) {
      return null;
    }
    addBlock(1);
    return new Stream();
  }

  private boolean streamHasMore() {
    if (position == limit && hasMore()) {
      peek();
      if (nextHeader % 2 == 0) {
        addBlock(1);
      }
    }
    return position < limit;
  }

  private Decoder peek() {
    if (next == null) {
      next = blocks.nextEncoded();
      nextHeader = next.readUnsigned();
    }
    return next;
  }

  private void addBlock(int wanted) {
    Decoder block = peek();
    next = null;
    int raw = (int) (nextHeader / 2);
    if (raw > buffer.length - limit) {
      int kept = limit - position;
      long needed = (long) wanted + raw;
      byte[] target =
          needed > buffer.length
              ? new byte[(int) Math.min(needed + needed / 4, Integer.MAX_VALUE - 16)]
              : buffer;
      System.arraycopy(buffer, position, target, 0, kept);
      buffer = target;
      position = 0;
      limit = kept;
    }
    try {
      codec.decompress(
          block.array(),
          block.position(),
          blocks.recordEnd() - block.position(),
          buffer,
          limit,
          raw);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    limit += raw;
  }

  private final class Stream extends InputStream {
    @Override
    public int read() {
      return streamHasMore() ? buffer[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      if (length > 0 && !streamHasMore()) {
        return -1;
      }
      int count = Math.min(length, limit - position);
      System.arraycopy(buffer, position, target, offset, count);
      position += count;
      return count;
    }

    @Override
    public int available() {
      return streamHasMore() ? limit - position : 0;
    }
  }
}
