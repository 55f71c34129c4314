package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.codec.ByteSink;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Gives the sizes of an {@code LZ4BlockOutputStream}, without its buffers, headers and hashes. */
public record Lz4Blocks(int blockBytes) implements BlockCodec {
  /** That stream puts this many bytes before each block, and ends with an empty one. */
  private static final int HEADER_BYTES = 21;

  /** Only a task loads the native library. */
  private static final class Library {
    static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
    static final LZ4SafeDecompressor DECOMPRESSOR = LZ4Factory.fastestInstance().safeDecompressor();
  }

  @Override
  public int compress(byte[] source, int offset, int length, ByteSink out) {
    int room = Library.COMPRESSOR.maxCompressedLength(length);
    out.ensure(room);
    int packed = Library.COMPRESSOR.compress(source, offset, length, out.array(), out.size(), room);
    if (packed < length) {
      out.seek(out.size() + packed);
    } else {
      out.writeBytes(source, offset, length);
    }
    return HEADER_BYTES + Math.min(packed, length);
  }

  @Override
  public void decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
    if (length == targetLength) {
      System.arraycopy(source, offset, target, targetOffset, length);
    } else {
      Library.DECOMPRESSOR.decompress(source, offset, length, target, targetOffset, targetLength);
    }
  }

  @Override
  public int trailerBytes() {
    return HEADER_BYTES;
  }
}
