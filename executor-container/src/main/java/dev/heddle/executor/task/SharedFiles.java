package dev.heddle.executor.task;

import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.SharedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Fetches the files and jars that the program adds while it runs. Thread-safe. */
public final class SharedFiles {
  private final Queue<SharedFile> missing = new ConcurrentLinkedQueue<>();
  private final BlockFetcher fetcher;
  private final Path directory;
  private final Consumer<Path> classPath;

  public SharedFiles(BlockFetcher fetcher, Path directory, Consumer<Path> classPath) {
    this.fetcher = fetcher;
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
    ChunkRequest.Builder request =
        ChunkRequest.newBuilder().setKind(BlockKind.FILE).setId(file.getId());
    try (OutputStream out = Files.newOutputStream(partial)) {
      while (request.getCursor() >= 0) {
        Reply reply = fetcher.fetch(ExecutorIds.DRIVER, request.build()).get();
        out.write(reply.bytes(), 0, reply.length());
        request.setCursor(reply.next());
      }
    } catch (ExecutionException e) {
      throw new IOException("Cannot fetch " + file.getName() + " from the driver", e.getCause());
    }
    // Programs add scripts in order to pipe through them.
    partial.toFile().setExecutable(true);
    Files.createDirectories(target.getParent());
    // Replaces a link of the same name, where writing would go through it into YARN's cache.
    Files.move(partial, target, StandardCopyOption.REPLACE_EXISTING);
  }
}
