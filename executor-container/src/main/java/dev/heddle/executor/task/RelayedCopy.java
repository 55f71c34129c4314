package dev.heddle.executor.task;

import dev.heddle.protocol.message.BlockSource.Reply;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/**
 * The pieces of a shared block that have arrived so far, kept for other executors. They are in a
 * file, since the heap is about to hold what they decode to. One thread adds, and any may read.
 */
final class RelayedCopy {
  private record Piece(long position, int length, long checksum, long next) {}

  private final Path file;
  private final Map<Long, Piece> byCursor = new ConcurrentHashMap<>();
  private long length;

  /** The file must be empty. */
  RelayedCopy(Path file) {
    this.file = file;
  }

  /** Fails once the copy has been deleted. */
  void add(long cursor, Reply piece) throws IOException {
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      out.write(piece.bytes(), 0, piece.length());
    }
    byCursor.put(cursor, new Piece(length, piece.length(), checksum(piece), piece.next()));
    length += piece.length();
  }

  /** For a piece that has yet to arrive, the reply is empty and its next cursor is the same. */
  Reply read(long cursor) throws IOException {
    Piece piece = byCursor.get(cursor);
    if (piece == null) {
      return new Reply(new byte[0], 0, cursor);
    }
    Reply reply = new Reply(new byte[piece.length()], piece.length(), piece.next());
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(piece.position());
      in.readFully(reply.bytes());
    }
    if (checksum(reply) != piece.checksum()) {
      throw new IOException(file + " is corrupt");
    }
    return reply;
  }

  private static long checksum(Reply piece) {
    CRC32C checksum = new CRC32C();
    checksum.update(piece.bytes(), 0, piece.length());
    return checksum.getValue();
  }

  /** If deleting fails, the file is removed later with the executor's directory. */
  void delete() {
    file.toFile().delete();
  }
}
