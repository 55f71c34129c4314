package dev.heddle.driver;

import dev.heddle.dataflow.shared.Broadcasts;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.executor.task.Blocks;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.SharedFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What executors fetch from the driver: broadcasts, and the files that the program has added. */
final class DriverBlocks implements BlockSource {
  private final Broadcasts broadcasts;
  private final Map<Long, Path> files = new ConcurrentHashMap<>();

  DriverBlocks(Broadcasts broadcasts) {
    this.broadcasts = broadcasts;
  }

  /** Serves a file, or every file under a directory, from where it is. */
  synchronized List<SharedFile> share(Path root, String name, boolean onClassPath)
      throws IOException {
    List<SharedFile> shared = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        int id = files.size();
        files.put((long) id, file);
        // Jars are kept apart, so that two of one name, or a jar and a file, do not collide.
        Path top = Path.of(onClassPath ? "__added_jars__/" + id : "", name);
        shared.add(
            SharedFile.newBuilder()
                .setId(id)
                .setName(top.resolve(root.relativize(file)).toString())
                .setOnClassPath(onClassPath)
                .build());
      }
    }
    return shared;
  }

  @Override
  public Reply read(ChunkRequest request) throws IOException {
    if (request.getKind() != BlockKind.FILE) {
      return Blocks.toWire(broadcasts.serve(Blocks.fromWire(request)));
    }
    Path path = files.get(request.getId());
    if (path == null) {
      throw new FileNotFoundException("The program has added no file " + request.getId());
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      long end = Math.min(file.length(), request.getCursor() + Chunk.TARGET_BYTES);
      byte[] bytes = new byte[(int) (end - request.getCursor())];
      file.seek(request.getCursor());
      file.readFully(bytes);
      return new Reply(bytes, bytes.length, end == file.length() ? Chunk.END : end);
    }
  }
}
