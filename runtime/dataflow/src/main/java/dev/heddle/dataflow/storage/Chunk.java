package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSource;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * The first {@code length} of {@code bytes} are the reply to a {@link BlockRequest}.
 *
 * @param next the cursor of the following chunk, or {@link #END}
 */
public record Chunk(byte[] bytes, int length, long next) {
  public static final long END = -1;

  /** The usual size of a chunk. Only its last segment may take it past this. */
  public static final int TARGET_BYTES = 1 << 20;

  /** Waits for a peer's reply. */
  public static Chunk await(CompletableFuture<Chunk> reply, String peer) throws IOException {
    try {
      return reply.get();
    } catch (ExecutionException e) {
      throw new IOException("cannot fetch from " + peer + ": " + e.getCause(), e.getCause());
    } catch (InterruptedException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** The segments in a chunk of a {@link SegmentStore}, whose classes the codec learns. */
  public Slice segments(Codec codec) throws IOException {
    ByteSource header = new ByteSource();
    header.point(bytes, 0);
    codec.learnClasses(header);
    return new Slice(bytes, header.position(), length);
  }
}
