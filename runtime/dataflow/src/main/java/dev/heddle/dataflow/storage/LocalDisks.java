package dev.heddle.dataflow.storage;

import dev.heddle.bootstrap.packing.Packer;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An executor's private scratch directories, one on each disk, made whenever a file needs them.
 * Files go to the disks in turn. One that is nearly full, or has lately failed, comes last.
 * Thread-safe.
 */
public final class LocalDisks implements Closeable {
  private static final long LOW_SPACE_BYTES = 256 << 20;
  private static final long SHUNNED_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** Writes at the end of a file. The packer is null if the file is not to be compressed. */
  interface Filling<T> {
    T fill(Path file, @Nullable Packer packer) throws IOException;
  }

  private final List<Disk> disks = new ArrayList<>();
  private final Settings settings;
  private final AtomicLong spilledBytes = new AtomicLong();
  private long turn;
  private boolean closed;
  private volatile boolean failed;

  public LocalDisks(List<Path> roots, Settings settings) {
    this.settings = settings;
    roots.forEach(root -> disks.add(new Disk(root)));
    // The executors of a node would otherwise all begin with one disk.
    Collections.shuffle(disks);
  }

  /** Whether a write has failed on every disk. */
  public boolean hasFailed() {
    return failed;
  }

  /** Creates an empty file, which the caller writes and deletes. */
  public Path newFile() throws IOException {
    return write((file, packer) -> file);
  }

  /** Fills a new file, and tries the next disk if that fails. */
  <T> T write(Filling<T> filling) throws IOException {
    IOException failure = new IOException("there is no local directory");
    for (Disk disk : inTurn()) {
      Path file = null;
      try {
        file = create(disk);
        return filling.fill(file, packerFor(disk));
      } catch (IOException e) {
        failure = e;
        disk.shun();
        if (file != null) {
          // Ignore a failure to delete, so that the next disk is still tried.
          file.toFile().delete();
        }
      }
    }
    failed = true;
    throw failure;
  }

  /** Goes on with an existing file if its disk is sound, and otherwise fills a new one. */
  <T> T append(Path file, Filling<T> filling) throws IOException {
    for (Disk disk : disks) {
      Path directory = disk.directory;
      if (directory != null
          && file.startsWith(directory)
          && !disk.isShunned()
          && !disk.isNearlyFull()) {
        try {
          return filling.fill(file, packerFor(disk));
        } catch (IOException e) {
          disk.shun();
        }
      }
    }
    return write(filling);
  }

  private List<Disk> inTurn() {
    List<Disk> order = new ArrayList<>(disks);
    synchronized (this) {
      Collections.rotate(order, (int) (turn++ % Math.max(1, order.size())));
    }
    List<Disk> last =
        order.stream().filter(disk -> disk.isShunned() || disk.isNearlyFull()).toList();
    order.removeAll(last);
    order.addAll(last);
    return order;
  }

  private synchronized Path create(Disk disk) throws IOException {
    if (closed) {
      throw new IOException("the executor has stopped");
    }
    if (disk.directory == null || Files.notExists(disk.directory)) {
      disk.directory = Files.createTempDirectory(Files.createDirectories(disk.root), "heddle-");
    }
    return Files.createFile(disk.directory.resolve("spill-" + disk.files++));
  }

  private @Nullable Packer packerFor(Disk disk) {
    boolean pays =
        spilledBytes.get() >= settings.get(TransferSettings.PLAIN_SPILL_BYTES)
            || disk.isNearlyFull();
    return pays && settings.get(TransferSettings.COMPRESS_SPILLS) ? Packer.of(settings) : null;
  }

  /** Counts the bytes that have been spilled, or freed if the amount is negative. */
  void countSpilled(long bytes) {
    spilledBytes.addAndGet(bytes);
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    for (Disk disk : disks) {
      if (disk.directory != null && Files.exists(disk.directory)) {
        try (Stream<Path> listing = Files.list(disk.directory)) {
          for (Path file : listing.toList()) {
            Files.deleteIfExists(file);
          }
        }
        Files.delete(disk.directory);
        disk.directory = null;
      }
    }
  }

  private static final class Disk {
    final Path root;
    volatile @Nullable Path directory;
    long files;
    volatile long shunnedUntil = System.nanoTime();

    Disk(Path root) {
      this.root = root;
    }

    void shun() {
      shunnedUntil = System.nanoTime() + SHUNNED_NANOS;
    }

    boolean isShunned() {
      return shunnedUntil - System.nanoTime() > 0;
    }

    /** A root that is yet to be made has a size of zero, and is taken to have room. */
    boolean isNearlyFull() {
      File place = root.toFile();
      return place.getUsableSpace() < LOW_SPACE_BYTES && place.getTotalSpace() > 0;
    }
  }
}
