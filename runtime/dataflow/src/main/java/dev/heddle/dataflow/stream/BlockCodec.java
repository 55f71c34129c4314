package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.codec.ByteSink;
import java.io.IOException;
import java.io.Serializable;

/**
 * Compresses the stream from one map to one reducer, a block at a time, and tells the size that the
 * stream would have on Spark. Thread-safe.
 */
public interface BlockCodec extends Serializable {

  /** How many bytes of a stream go into each block but the last. */
  int blockBytes();

  /** Appends the compressed bytes to the sink, and gives what they add to the stream's size. */
  int compress(byte[] source, int offset, int length, ByteSink out) throws IOException;

  void decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength)
      throws IOException;

  /** What the end of a stream adds to its size. */
  default int trailerBytes() {
    return 0;
  }

  /** The codec of a shuffle that is not compressed. */
  record Plain() implements BlockCodec {
    @Override
    public int blockBytes() {
      return 32 << 10;
    }

    @Override
    public int compress(byte[] source, int offset, int length, ByteSink out) {
      out.writeBytes(source, offset, length);
      return length;
    }

    @Override
    public void decompress(
        byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
      System.arraycopy(source, offset, target, targetOffset, length);
    }
  }
}
