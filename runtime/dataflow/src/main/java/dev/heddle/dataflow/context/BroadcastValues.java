package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.RemoteBlock;
import dev.heddle.dataflow.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The broadcast values that this executor has fetched, each of them once. Thread-safe. */
public final class BroadcastValues {
  private final Storage storage;
  private final Peers peers;
  private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

  public BroadcastValues(Storage storage, Peers peers) {
    this.storage = storage;
    this.peers = peers;
  }

  public @Nullable Object get(long id) {
    return entries.computeIfAbsent(id, Entry::new).value();
  }

  public void remove(long id) {
    Entry entry = entries.remove(id);
    if (entry != null) {
      storage.budget().charge(-entry.charged.getAndSet(0));
    }
  }

  private final class Entry {
    private final long id;
    private final AtomicLong charged = new AtomicLong();

    /** Tasks hold what they use. The rest is fetched again if the heap has had to let go of it. */
    private SoftReference<Object> value = new SoftReference<>(null);

    private boolean isNull;

    Entry(long id) {
      this.id = id;
    }

    synchronized @Nullable Object value() {
      Object known = value.get();
      if (known == null && !isNull) {
        List<byte[]> pages = fetch();
        // Sampling can overrate a graph of objects without bound.
        long bound = 16 * Pages.size(pages);
        known = Pages.decode(pages, storage.codec());
        value = new SoftReference<>(known);
        isNull = known == null;
        long bytes = Math.min(bound, SizeEstimator.sizeOf(known));
        storage.budget().charge(bytes - charged.getAndSet(bytes));
      }
      return known;
    }

    private List<byte[]> fetch() {
      RemoteBlock block = new RemoteBlock(peers, Peers.DRIVER, BlockRequest.Kind.BROADCAST, id, 0);
      List<byte[]> pages = new ArrayList<>();
      try {
        for (Chunk chunk = block.nextChunk(); chunk != null; chunk = block.nextChunk()) {
          pages.add(Arrays.copyOf(chunk.bytes(), chunk.length()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot read Broadcast(" + id + "): " + e.getMessage(), e);
      }
      return pages;
    }
  }
}
