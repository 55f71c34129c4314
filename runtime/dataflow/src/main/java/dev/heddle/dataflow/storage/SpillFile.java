package dev.heddle.dataflow.storage;

import dev.heddle.bootstrap.packing.Packer;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Segments that went to a disk together. A segment's address is its offset among the plain bytes.
 * The file is opened for each read, so that it holds no descriptor, and not as a channel, which one
 * interrupted task would close for all. Thread-safe.
 */
final class SpillFile {
  /** A packed block ends with the first segment that brings it to this size. */
  private static final int SMALLEST_BLOCK = 8 << 10;

  private static final int LARGEST_BLOCK = 256 << 10;
  private static final int SMALL_SPILL = 256 << 10;
  private static final int LARGEST_SHARED_FILE = 4 << 20;

  /** Block n begins at address {@code plain[n]}, and at {@code packed[n]} in the file. */
  private record Blocks(Packer packer, int[] plain, int[] packed) {}

  private final LocalDisks disks;
  private final Path path;

  /** Where these segments begin in the file, which they may share with earlier ones. */
  private final long start;

  private final int plainBytes;
  private final @Nullable Blocks blocks;

  private SpillFile(
      LocalDisks disks, Path path, long start, int plainBytes, @Nullable Blocks blocks) {
    this.disks = disks;
    this.path = path;
    this.start = start;
    this.plainBytes = plainBytes;
    this.blocks = blocks;
    disks.countSpilled(plainBytes);
  }

  /**
   * A small spill goes at the end of the previous one's file, since making and deleting a file
   * costs more than writing it. No other thread may be appending to that file.
   */
  static SpillFile write(List<Slice> segments, LocalDisks disks, @Nullable SpillFile previous)
      throws IOException {
    int plainBytes = segments.stream().mapToInt(Slice::length).sum();
    LocalDisks.Filling<SpillFile> filling =
        (path, packer) -> {
          long start = path.toFile().length();
          int bufferBytes = Math.min(LARGEST_BLOCK, plainBytes + 1);
          Blocks blocks = null;
          try (OutputStream out =
              new BufferedOutputStream(new FileOutputStream(path.toFile(), true), bufferBytes)) {
            if (packer == null) {
              for (Slice segment : segments) {
                out.write(segment.bytes(), segment.start(), segment.length());
              }
            } else {
              blocks = pack(segments, packer, out);
            }
          }
          return new SpillFile(disks, path, start, plainBytes, blocks);
        };
    return previous != null && plainBytes < SMALL_SPILL && previous.hasRoomAfterIt()
        ? disks.append(previous.path, filling)
        : disks.write(filling);
  }

  /** False also if the file has been cut or deleted, as new bytes would then take old addresses. */
  private boolean hasRoomAfterIt() {
    long end = start + (blocks == null ? plainBytes : blocks.packed()[blocks.packed().length - 1]);
    return end < LARGEST_SHARED_FILE && path.toFile().length() == end;
  }

  private static Blocks pack(List<Slice> segments, Packer packer, OutputStream out)
      throws IOException {
    IntStream.Builder plain = IntStream.builder().add(0);
    IntStream.Builder packed = IntStream.builder().add(0);
    ByteBuffer block = ByteBuffer.allocate(LARGEST_BLOCK);
    byte[] result = new byte[Packer.room(LARGEST_BLOCK)];
    int plainEnd = 0;
    int packedEnd = 0;
    for (Iterator<Slice> rest = segments.iterator(); rest.hasNext(); ) {
      Slice segment = rest.next();
      for (int at = segment.start(); at < segment.end(); ) {
        int taken = Math.min(block.remaining(), segment.end() - at);
        block.put(segment.bytes(), at, taken);
        at += taken;
        if (block.position() >= SMALLEST_BLOCK || !rest.hasNext()) {
          int length = packer.pack(block.array(), 0, block.position(), result, 0);
          out.write(result, 0, length);
          plainEnd += block.position();
          packedEnd += length;
          plain.add(plainEnd);
          packed.add(packedEnd);
          block.clear();
        }
      }
    }
    return new Blocks(packer, plain.build().toArray(), packed.build().toArray());
  }

  /** Reads a range of the plain bytes, with one read of the disk. */
  Slice read(int address, int length) throws IOException {
    if (blocks == null) {
      return new Slice(readStored(address, length), 0, length);
    }
    int[] plain = blocks.plain();
    int[] packed = blocks.packed();
    int first = blockAt(plain, address);
    int end = blockAt(plain, address + length - 1) + 1;
    byte[] stored = readStored(packed[first], packed[end] - packed[first]);
    byte[] bytes = new byte[plain[end] - plain[first]];
    for (int block = first; block < end; block++) {
      blocks
          .packer()
          .unpack(
              stored,
              packed[block] - packed[first],
              packed[block + 1] - packed[block],
              bytes,
              plain[block] - plain[first],
              plain[block + 1] - plain[block]);
    }
    return new Slice(bytes, address - plain[first], address - plain[first] + length);
  }

  private static int blockAt(int[] starts, int address) {
    int found = Arrays.binarySearch(starts, address);
    return found < 0 ? ~found - 1 : found;
  }

  private byte[] readStored(int position, int length) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      byte[] bytes = new byte[length];
      file.seek(start + position);
      file.readFully(bytes);
      return bytes;
    }
  }

  /** Deletes the file, and ignores a failure: YARN removes what is left with the container. */
  void delete() {
    disks.countSpilled(-plainBytes);
    path.toFile().delete();
  }
}
