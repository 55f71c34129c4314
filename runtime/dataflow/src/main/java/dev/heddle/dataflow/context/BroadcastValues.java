package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.storage.Peers;
import dev.heddle.dataflow.storage.Storage;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The broadcast values that this executor has fetched, each of them once. Thread-safe. */
public final class BroadcastValues {
  /**
   * Values are held strongly up to this many bytes in all. A program may keep state in a small
   * value, which a new fetch would reset, and the collector clears even soft references that are
   * merely idle.
   */
  private static final long KEPT_BYTES = Runtime.getRuntime().maxMemory() / 32;

  private final AtomicLong keptBytes = new AtomicLong();
  private final Storage storage;
  private final Peers peers;
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

  public BroadcastValues(Storage storage, Peers peers) {
    this.storage = storage;
    this.peers = peers;
  }

  /** Gives a broadcast's value, fetching it if need be. {@code bytes} is its encoded size. */
  public @Nullable Object get(long id, long bytes) {
    return entries.computeIfAbsent(id, Entry::new).value(bytes);
  }

  public void remove(long id) {
    Entry entry = entries.remove(id);
    if (entry != null) {
      entry.value.discharge();
    }
  }

  /** Returns to the budget the memory of the values that the garbage collector has cleared. */
  public void dischargeCollected() {
    while (collected.poll() instanceof Held held) {
      held.discharge();
    }
  }

  /** A value that is charged to the budget. */
  private final class Held extends SoftReference<Object> {
    private final AtomicLong charged;
    private final @Nullable Object kept;

    Held(@Nullable Object value, long bytes) {
      super(value, collected);
      charged = new AtomicLong(bytes);
      storage.budget().charge(bytes);
      kept = keptBytes.get() + bytes <= KEPT_BYTES ? value : null;
      keptBytes.addAndGet(kept == null ? 0 : bytes);
    }

    void discharge() {
      long bytes = charged.getAndSet(0);
      storage.budget().charge(-bytes);
      keptBytes.addAndGet(kept == null ? 0 : -bytes);
    }
  }

  private final class Entry {
    private final long id;

    /** Tasks hold the values that they use. A value that was collected is fetched again. */
    private volatile Held value = new Held(null, 0);

    private boolean isNull;

    Entry(long id) {
      this.id = id;
    }

    synchronized @Nullable Object value(long bytes) {
      Object known = value.get();
      if (known == null && !isNull) {
        List<byte[]> pages = fetch(bytes);
        // The estimate is capped, since sampling can overrate a graph of objects without limit.
        long bound = 16 * bytes;
        known = Pages.decode(pages, storage.codec());
        isNull = known == null;
        value.discharge();
        value = new Held(known, Math.min(bound, SizeEstimator.sizeOf(known)));
        if (entries.get(id) != this) {
          // The broadcast was removed during the fetch, so nothing else would discharge it.
          value.discharge();
        }
      }
      return known;
    }

    private List<byte[]> fetch(long bytes) {
      try {
        return peers.fetchBroadcast(id, bytes);
      } catch (InterruptedException e) {
        throw Unchecked.rethrow(e);
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot read Broadcast(" + id + "): " + e.getMessage(), e);
      }
    }
  }
}
