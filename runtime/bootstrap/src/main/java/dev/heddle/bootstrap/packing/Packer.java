package dev.heddle.bootstrap.packing;

import com.github.luben.zstd.Zstd;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import java.io.IOException;
import java.util.Locale;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/**
 * Compresses whole blocks. A block that would not shrink is kept as it is, which its length shows.
 * Each library is loaded at its first block.
 */
public enum Packer {
  LZ4 {
    @Override
    int compress(byte[] source, int offset, int length, byte[] target, int targetOffset) {
      return LZ4Factory.fastestInstance()
          .fastCompressor()
          .compress(source, offset, length, target, targetOffset, room(length));
    }

    @Override
    long decompress(
        byte[] source, int offset, int length, byte[] target, int targetOffset, int plainLength) {
      return LZ4Factory.fastestInstance()
          .safeDecompressor()
          .decompress(source, offset, length, target, targetOffset, plainLength);
    }
  },
  SNAPPY {
    @Override
    int compress(byte[] source, int offset, int length, byte[] target, int targetOffset)
        throws IOException {
      return Snappy.compress(source, offset, length, target, targetOffset);
    }

    @Override
    long decompress(
        byte[] source, int offset, int length, byte[] target, int targetOffset, int plainLength)
        throws IOException {
      // Snappy trusts the block's own account of its length, and would write past the target.
      return Snappy.uncompressedLength(source, offset, length) == plainLength
          ? Snappy.uncompress(source, offset, length, target, targetOffset)
          : -1;
    }
  },
  ZSTD {
    @Override
    int compress(byte[] source, int offset, int length, byte[] target, int targetOffset) {
      return (int)
          Zstd.compressByteArray(target, targetOffset, room(length), source, offset, length, 1);
    }

    @Override
    long decompress(
        byte[] source, int offset, int length, byte[] target, int targetOffset, int plainLength) {
      return Zstd.decompressByteArray(target, targetOffset, plainLength, source, offset, length);
    }
  };

  /**
   * The packer that Spark's setting names, by short name or class. LZ4 stands in for unknown ones.
   */
  public static Packer of(Settings settings) {
    String name = settings.get(TransferSettings.CODEC).toUpperCase(Locale.ROOT);
    for (Packer packer : values()) {
      if (name.equals(packer.name()) || name.endsWith("." + packer + "COMPRESSIONCODEC")) {
        return packer;
      }
    }
    return LZ4;
  }

  /** The size of target buffer that any of the libraries needs to pack this many bytes. */
  public static int room(int length) {
    return Math.addExact(length, length / 6 + 128);
  }

  /** Packs a block, and returns its packed length, which is at most {@code length}. */
  public int pack(byte[] source, int offset, int length, byte[] target, int targetOffset)
      throws IOException {
    int packed = compress(source, offset, length, target, targetOffset);
    if (packed < length) {
      return packed;
    }
    System.arraycopy(source, offset, target, targetOffset, length);
    return length;
  }

  /** Restores the {@code plainLength} bytes of a packed block, or throws if it is damaged. */
  public void unpack(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int plainLength)
      throws IOException {
    try {
      if (length == plainLength) {
        System.arraycopy(source, offset, target, targetOffset, length);
      } else if (decompress(source, offset, length, target, targetOffset, plainLength)
          != plainLength) {
        throw new IOException("a compressed block is corrupt");
      }
    } catch (RuntimeException e) {
      throw new IOException("a compressed block is corrupt", e);
    }
  }

  abstract int compress(byte[] source, int offset, int length, byte[] target, int targetOffset)
      throws IOException;

  abstract long decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int plainLength)
      throws IOException;
}
