package dev.heddle.executor.task;

import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.SharedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Fetches the files and jars that the program adds while it runs. Thread-safe. */
public final class SharedFiles {
  private final Queue<SharedFile> missing = new ConcurrentLinkedQueue<>();
  private final Relay relay;
  private final Path directory;
  private final Consumer<Path> classPath;

  public SharedFiles(Relay relay, Path directory, Consumer<Path> classPath) {
    this.relay = relay;
    this.directory = directory;
    this.classPath = classPath;
  }

  public void announce(List<SharedFile> files) {
    missing.addAll(files);
  }

  /** Returns once every file announced so far is in place. After a failure it can be retried. */
  public void fetchMissing() throws IOException, InterruptedException {
    if (missing.isEmpty()) {
      return;
    }
    synchronized (this) {
      for (SharedFile file = missing.peek(); file != null; file = missing.peek()) {
        Path target = directory.resolve(file.getName());
        download(file, target);
        if (file.getOnClassPath()) {
          classPath.accept(target);
        }
        missing.remove();
      }
    }
  }

  private void download(SharedFile file, Path target) throws IOException, InterruptedException {
    Path partial = directory.resolve(".heddle-download");
    try (OutputStream out = Files.newOutputStream(partial)) {
      relay.fetch(
          new SharedBlock(BlockKind.FILE, file.getId()),
          file.getBytes(),
          piece -> out.write(piece.bytes(), 0, piece.length()));
    } catch (IOException e) {
      throw new IOException("Cannot fetch " + file.getName() + ": " + e.getMessage(), e);
    }
    // Make it executable, since programs add scripts to use with pipe().
    partial.toFile().setExecutable(true);
    Files.createDirectories(target.getParent());
    // Moving replaces a link of the same name. Writing would go through it into YARN's cache.
    Files.move(partial, target, StandardCopyOption.REPLACE_EXISTING);
  }
}
