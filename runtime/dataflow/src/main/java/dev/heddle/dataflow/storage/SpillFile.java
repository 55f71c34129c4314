package dev.heddle.dataflow.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An append-only file, made on first use. It is opened for each access, so that it holds no
 * descriptor, and not as a channel, which one interrupted task would close for all. Thread-safe.
 */
final class SpillFile {
  private final LocalDisks disks;
  private @Nullable Path path;
  private long length;
  private boolean deleted;

  SpillFile(LocalDisks disks) {
    this.disks = disks;
  }

  /** Gives the position at which the bytes begin. */
  synchronized long append(byte[] bytes) throws IOException {
    if (deleted) {
      return 0;
    }
    try {
      if (path == null) {
        path = disks.newFile();
      }
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
        file.seek(length);
        file.write(bytes);
      }
    } catch (IOException e) {
      disks.writeFailed();
      throw e;
    }
    length += bytes.length;
    return length - bytes.length;
  }

  void read(long position, byte[] target, int offset, int count) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(existingPath().toFile(), "r")) {
      file.seek(position);
      file.readFully(target, offset, count);
    }
  }

  private synchronized Path existingPath() throws IOException {
    if (path == null) {
      throw new IOException("the data has been freed");
    }
    return path;
  }

  synchronized void delete() throws IOException {
    deleted = true;
    if (path != null) {
      Files.deleteIfExists(path);
      path = null;
    }
  }
}
