package dev.heddle.dataflow.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An executor's private scratch directories, made on first use. Thread-safe. */
public final class LocalDisks implements Closeable {
  private final List<Path> roots;
  private final List<Path> directories = new ArrayList<>();
  private long files;
  private boolean closed;
  private volatile boolean failed;

  public LocalDisks(List<Path> roots) {
    this.roots = List.copyOf(roots);
  }

  /** Whether a write has failed, as it does on a full disk. */
  public boolean hasFailed() {
    return failed;
  }

  void writeFailed() {
    failed = true;
  }

  /** Creates an empty file, on each disk in turn. */
  public synchronized Path newFile() throws IOException {
    if (closed) {
      throw new IOException("the executor has stopped");
    }
    int disk = (int) (files % roots.size());
    if (disk == directories.size()) {
      directories.add(
          Files.createTempDirectory(Files.createDirectories(roots.get(disk)), "heddle-"));
    }
    return Files.createFile(directories.get(disk).resolve("spill-" + files++));
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    for (Path directory : directories) {
      try (Stream<Path> listing = Files.list(directory)) {
        for (Path file : listing.toList()) {
          Files.deleteIfExists(file);
        }
      }
      Files.delete(directory);
    }
    directories.clear();
  }
}
