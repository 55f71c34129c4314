package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Decoder;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Copies a cached partition from another executor. */
public final class CachedCopy {
  private CachedCopy() {}

  /**
   * Gives a store that the caller must free, or null if the holder or its partition is gone. The
   * whole partition is copied first, so that losing its holder cannot leave it half read.
   */
  public static @Nullable SegmentStore fetch(
      int node, int partition, String holder, Peers peers, Storage storage) {
    Codec codec = storage.codec();
    RemoteBlock block = new RemoteBlock(peers, holder, BlockRequest.Kind.CACHE, node, partition);
    SegmentStore copy = storage.newStore(1);
    SegmentReader<?> remote =
        new SegmentReader<>(
            () -> {
              Slice segments = block.nextSlice(codec);
              if (segments != null) {
                copy.inheritClasses(segments);
              }
              return segments;
            },
            codec);
    SegmentWriter writer = copy.newWriter();
    boolean whole = false;
    try {
      while (remote.hasNext()) {
        Decoder record = remote.nextEncoded();
        writer.writeEncoded(
            0, record.array(), record.position(), remote.recordEnd() - record.position());
      }
      writer.flush();
      whole = true;
      return copy;
    } catch (UncheckedIOException gone) {
      return null;
    } finally {
      if (!whole) {
        copy.free();
      }
    }
  }
}
