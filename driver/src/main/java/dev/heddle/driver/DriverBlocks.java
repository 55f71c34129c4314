package dev.heddle.driver;

import dev.heddle.dataflow.shared.Broadcasts;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.SharedFile;
import dev.heddle.protocol.wire.StageContents;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What executors fetch from the driver: broadcasts, added files and large stages. Thread-safe. */
final class DriverBlocks implements BlockSource {
  private final Broadcasts broadcasts;
  private final Map<Long, Path> files = new ConcurrentHashMap<>();
  private final Map<Long, List<byte[]>> stages = new ConcurrentHashMap<>();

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
                .setBytes(Files.size(file))
                .build());
      }
    }
    return shared;
  }

  /** Serializes a stage's contents, unless that has been done. */
  void publishStage(long key, StageContents contents) {
    stages.computeIfAbsent(key, absent -> cut(contents.toByteArray()));
  }

  private static List<byte[]> cut(byte[] whole) {
    List<byte[]> pieces = new ArrayList<>();
    for (long start = 0; start < whole.length; start += Chunk.TARGET_BYTES) {
      long end = Math.min(whole.length, start + Chunk.TARGET_BYTES);
      pieces.add(Arrays.copyOfRange(whole, (int) start, (int) end));
    }
    return pieces;
  }

  /** Returns whether the stage had been published. */
  boolean withdrawStage(long key) {
    return stages.remove(key) != null;
  }

  boolean holds(SharedBlock block) {
    return block.kind() == BlockKind.FILE || pieces(block.kind(), block.id()) != null;
  }

  private @Nullable List<byte[]> pieces(BlockKind kind, long id) {
    return kind == BlockKind.STAGE ? stages.get(id) : broadcasts.pages(id);
  }

  @Override
  public Reply read(ChunkRequest request) throws IOException {
    if (request.getKind() == BlockKind.FILE) {
      return readFile(request);
    }
    List<byte[]> pieces = pieces(request.getKind(), request.getId());
    if (pieces != null) {
      byte[] piece = pieces.get((int) request.getCursor());
      long next = request.getCursor() + 1;
      return new Reply(piece, piece.length, next == pieces.size() ? Chunk.END : next);
    } else if (request.getKind() == BlockKind.STAGE) {
      // The stage has ended. Reply with nothing, since an error would fail a blameless task.
      return new Reply(new byte[0], 0, Chunk.END);
    }
    throw new IOException("it has been destroyed");
  }

  private Reply readFile(ChunkRequest request) throws IOException {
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
