package dev.heddle.dataflow.stream;

import dev.heddle.bootstrap.packing.Packer;
import dev.heddle.dataflow.codec.ByteSink;
import java.io.IOException;

/**
 * Compresses with LZ4 and reports the sizes that an {@code LZ4BlockOutputStream} would have,
 * without that stream's buffers, headers and hashes.
 */
public record Lz4Blocks(int blockBytes) implements BlockCodec {
  /** The stream puts this many bytes before each block, and ends with an empty block. */
  private static final int HEADER_BYTES = 21;

  @Override
  public int compress(byte[] source, int offset, int length, ByteSink out) throws IOException {
    out.ensure(Packer.room(length));
    int packed = Packer.LZ4.pack(source, offset, length, out.array(), out.size());
    out.seek(out.size() + packed);
    return HEADER_BYTES + packed;
  }

  @Override
  public void decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength)
      throws IOException {
    Packer.LZ4.unpack(source, offset, length, target, targetOffset, targetLength);
  }

  @Override
  public int trailerBytes() {
    return HEADER_BYTES;
  }
}
