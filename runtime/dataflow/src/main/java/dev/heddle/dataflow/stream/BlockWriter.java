package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.lineage.MapOutput;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.RecordChecksum;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Takes one map task's stream of bytes for each reducer. A reducer's buffer starts empty, and grows
 * with its bytes up to one block. Each block is stored as one record:
 *
 * <pre>twice the raw length, plus 1 if it begins a stream (varint); the compressed bytes</pre>
 *
 * Not thread-safe.
 */
public final class BlockWriter {
  /** The buffers may always take this much in all, so that 200 reducers get whole blocks. */
  private static final int ASSURED_BYTES = 8 << 20;

  static final VarHandle LENGTH =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private static final int LARGEST_BUFFER = Integer.MAX_VALUE - 16;
  private static final byte[] NO_BUFFER = {};

  private final BlockCodec codec;
  private final int blockBytes;
  private final SegmentWriter out;
  private final TaskMemory.Reservation memory;
  private final RecordChecksum checksum = new RecordChecksum();
  private final ByteSink block = new ByteSink(256);
  private final byte[][] buffers;
  private final int[] filled;
  private final long[] sizes;
  private long heldBytes;
  private long writeNanos;

  BlockWriter(BlockCodec codec, SegmentWriter out, TaskMemory memory) {
    this.codec = codec;
    this.blockBytes = codec.blockBytes();
    this.out = out;
    this.memory = memory.newReservation();
    this.buffers = new byte[out.partitionCount()][];
    this.filled = new int[buffers.length];
    this.sizes = new long[buffers.length];
    Arrays.fill(buffers, NO_BUFFER);
  }

  public int reducers() {
    return buffers.length;
  }

  /** Adds the sink's bytes as one record, and empties the sink. */
  public void take(int reducer, ByteSink record) {
    if (record.size() > 0) {
      makeRoom(reducer, record.size());
      append(reducer, record.array(), 0, record.size());
      record.seek(0);
    }
  }

  /** Adds a record after its length, a big-endian int. */
  public void writeSized(int reducer, byte[] source, int offset, int length) {
    makeRoom(reducer, Integer.BYTES + length);
    LENGTH.set(buffers[reducer], filled[reducer], length);
    filled[reducer] += Integer.BYTES;
    append(reducer, source, offset, length);
  }

  private void makeRoom(int reducer, int length) {
    if (length > buffers[reducer].length - filled[reducer]) {
      grow(reducer, length);
    }
  }

  /** The checksum reads the source, since reading the fresh copy would stall the processor. */
  private void append(int reducer, byte[] source, int offset, int length) {
    checksum.add(reducer, source, offset, length);
    System.arraycopy(source, offset, buffers[reducer], filled[reducer], length);
    filled[reducer] += length;
    if (filled[reducer] >= blockBytes) {
      store(reducer, filled[reducer] / blockBytes * blockBytes);
    }
  }

  private void grow(int reducer, int length) {
    long usual = Math.min(Math.max(128, 4L * buffers[reducer].length), blockBytes + blockBytes / 8);
    long capacity = Math.max(usual, (long) filled[reducer] + length);
    long wanted = heldBytes + capacity - buffers[reducer].length;
    if (capacity > LARGEST_BUFFER || (wanted > ASSURED_BYTES && !memory.growAheadOf(wanted))) {
      storeAll();
      capacity = length;
    }
    resize(reducer, (int) capacity);
  }

  private void resize(int reducer, int capacity) {
    heldBytes += capacity - buffers[reducer].length;
    buffers[reducer] = Arrays.copyOf(buffers[reducer], capacity);
  }

  /** Stores the first bytes of a buffer as blocks, and keeps the rest. */
  private void store(int reducer, int length) {
    long start = System.nanoTime();
    byte[] buffer = buffers[reducer];
    for (int done = 0; done < length; ) {
      int raw = Math.min(blockBytes, length - done);
      boolean first = sizes[reducer] == 0;
      block.seek(0);
      block.writeUnsigned(2L * raw + (first ? 1 : 0));
      try {
        sizes[reducer] += codec.compress(buffer, done, raw, block);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      sizes[reducer] += first ? codec.trailerBytes() : 0;
      out.writeEncoded(reducer, block.array(), 0, block.size());
      done += raw;
    }
    filled[reducer] -= length;
    System.arraycopy(buffer, length, buffer, 0, filled[reducer]);
    if (buffer.length / 4 > blockBytes) {
      resize(reducer, blockBytes);
    }
    writeNanos += System.nanoTime() - start;
  }

  private void storeAll() {
    for (int reducer = 0; reducer < buffers.length; reducer++) {
      if (filled[reducer] > 0) {
        store(reducer, filled[reducer]);
      }
      buffers[reducer] = NO_BUFFER;
    }
    heldBytes = 0;
    memory.release();
  }

  MapOutput finish(long records) {
    storeAll();
    long start = System.nanoTime();
    out.flush();
    writeNanos += System.nanoTime() - start;
    return new MapOutput(records, Arrays.stream(sizes).sum(), writeNanos, checksum.value(), sizes);
  }
}
