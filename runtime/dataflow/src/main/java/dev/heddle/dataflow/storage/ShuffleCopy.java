package dev.heddle.dataflow.storage;

import com.google.common.primitives.Ints;
import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Copies the output of some map attempts from another executor into this one's store. */
public final class ShuffleCopy {
  private final SegmentStore store;
  private final Set<Long> attempts;
  private final Codec codec;
  private final SegmentHeader header = new SegmentHeader();

  // The page under way. The lists have an element for each of its segments.
  private final ByteSink page = new ByteSink(Chunk.TARGET_BYTES);
  private final List<Integer> partitions = new ArrayList<>();
  private final List<Integer> producers = new ArrayList<>();
  private final List<Integer> ends = new ArrayList<>();

  public ShuffleCopy(SegmentStore store, Set<Long> attempts, Codec codec) {
    this.store = store;
    this.attempts = attempts;
    this.codec = codec;
  }

  /**
   * Returns once the store has all of the output. A failure may leave part of it here, but no
   * reader takes that, since the driver still names the original holder.
   */
  public void fetch(int shuffleId, String holder, Peers peers) throws IOException {
    if (!store.expect(attempts)) {
      throw new IOException("this executor has had that output before");
    }
    for (int partition = 0; partition < store.partitionCount(); partition++) {
      RemoteBlock block =
          new RemoteBlock(peers, holder, BlockRequest.Kind.SHUFFLE, shuffleId, partition);
      for (Slice held = block.nextSlice(codec); held != null; held = block.nextSlice(codec)) {
        store.inheritClasses(held);
        addSegments(partition, held);
      }
    }
    flush();
  }

  private void addSegments(int partition, Slice chunk) throws IOException {
    for (int start = chunk.start(); start < chunk.end(); start = header.end) {
      header.read(chunk.bytes(), start, chunk.end());
      if (attempts.contains(header.attempt)) {
        page.writeBytes(chunk.bytes(), start, header.end - start);
        partitions.add(partition);
        producers.add(header.producer);
        ends.add(page.size());
      }
    }
    if (page.size() >= Chunk.TARGET_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (!ends.isEmpty()) {
      store.add(
          Arrays.copyOf(page.array(), page.size()),
          Ints.toArray(partitions),
          Ints.toArray(ends),
          producers::get);
      page.seek(0);
      partitions.clear();
      producers.clear();
      ends.clear();
    }
  }
}
