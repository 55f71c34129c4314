package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.memory.Evictable;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Immutable bytes that move from memory to a file when the budget needs the room. */
final class Page implements Evictable {
  final int producer;
  final int length;
  private final SpillFile file;
  private volatile byte @Nullable [] bytes;
  private long filePosition;

  Page(int producer, byte[] bytes, SpillFile file) {
    this.producer = producer;
    this.length = bytes.length;
    this.bytes = bytes;
    this.file = file;
  }

  @Override
  public void evict() throws IOException {
    filePosition = file.append(Objects.requireNonNull(bytes));
    bytes = null;
  }

  @Override
  public boolean isSiblingOf(Evictable other) {
    return other instanceof Page page && page.file == file;
  }

  boolean isOnDisk() {
    return bytes == null;
  }

  Slice slice(int offset, int length) throws IOException {
    byte[] inMemory = bytes;
    if (inMemory != null) {
      return new Slice(inMemory, offset, offset + length);
    }
    byte[] read = new byte[length];
    file.read(filePosition + offset, read, 0, length);
    return new Slice(read, 0, length);
  }

  void copy(int offset, int length, ByteSink out) throws IOException {
    byte[] inMemory = bytes;
    if (inMemory != null) {
      out.writeBytes(inMemory, offset, length);
    } else {
      out.ensure(length);
      file.read(filePosition + offset, out.array(), out.size(), length);
      out.seek(out.size() + length);
    }
  }
}
