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
    private @Nullable Object value;
    private boolean fetched;

    Entry(long id) {
      this.id = id;
    }

    synchronized @Nullable Object value() {
      if (!fetched) {
        List<byte[]> pages = fetch();
        value = Pages.decode(pages, storage.codec());
        // Sampling can overrate a graph of objects without bound.
        long bound = 16L * pages.stream().mapToLong(page -> page.length).sum();
        fetched = true;
        storage.budget().charge(charged.addAndGet(Math.min(bound, SizeEstimator.sizeOf(value))));
      }
      return value;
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
