package dev.heddle.dataflow.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one executor's operators, shuffle output and caches share. Room is made by
 * writing serialized pages to disk, from the store with the oldest, and only then by dropping
 * cached objects. Thread-safe.
 */
public final class MemoryBudget {
  private static final long LARGEST_GUARANTEE = 4 << 20;
  private static final long LARGEST_SPILL = 64 << 20;

  private record Cached(int dataset, long bytes) {}

  private final long capacity;
  private final int slots;
  private final Map<Evictable, Long> pages = new LinkedHashMap<>();
  private final Map<Evictable, Cached> objects = new LinkedHashMap<>(16, 0.75f, true);
  private long used;
  private long pageBytes;
  private long objectBytes;

  public MemoryBudget(long capacity, int slots) {
    this.capacity = capacity;
    this.slots = slots;
  }

  /** What one running task may hold. */
  public long taskShare() {
    return capacity / slots;
  }

  /** What any one operator may hold however full the budget is, so that it makes progress. */
  public long guarantee() {
    return Math.min(LARGEST_GUARANTEE, taskShare() / 16);
  }

  public synchronized long used() {
    return used;
  }

  /** Takes memory for an operator. It evicts cached objects only down to half of the budget. */
  boolean acquire(long bytes) {
    return bytes <= capacity && acquire(bytes, capacity / 2, -1);
  }

  /** Takes memory without evicting anything, and may exceed the budget by a fifth. */
  synchronized boolean overdraw(long bytes) {
    boolean granted = used + bytes <= capacity + capacity / 5;
    used += granted ? bytes : 0;
    return granted;
  }

  /** Takes memory for caching a dataset, which may evict the objects of any other dataset. */
  public boolean acquireForCache(long bytes, int dataset) {
    return bytes <= capacity && acquire(bytes, 0, dataset);
  }

  private boolean acquire(long bytes, long protectedObjectBytes, int protectedDataset) {
    while (true) {
      Evictable victim;
      synchronized (this) {
        if (used + bytes <= capacity) {
          used += bytes;
          return true;
        }
        victim = chooseVictim(protectedObjectBytes, protectedDataset);
        if (victim == null) {
          return false;
        }
        forget(victim);
      }
      try {
        victim.evict();
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot spill to the local disk: " + e.getMessage(), e);
      }
    }
  }

  private @Nullable Evictable chooseVictim(long protectedObjectBytes, int protectedDataset) {
    if (!pages.isEmpty()) {
      return pages.keySet().iterator().next();
    }
    if (objectBytes > protectedObjectBytes) {
      for (Map.Entry<Evictable, Cached> entry : objects.entrySet()) {
        if (entry.getValue().dataset() != protectedDataset && !entry.getKey().isInUse()) {
          return entry.getKey();
        }
      }
    }
    return null;
  }

  /** Counts memory that is in use whether or not there is room; a negative amount releases it. */
  public synchronized void charge(long bytes) {
    used += bytes;
  }

  /** How much of a store goes to disk at once. */
  public long spillBytes() {
    return Math.min(LARGEST_SPILL, taskShare() / 8);
  }

  /** Counts a page whether or not there is room. {@link #makeRoomForPages} must follow. */
  public synchronized void addPage(Evictable page, long bytes) {
    pages.put(page, bytes);
    pageBytes += bytes;
    used += bytes;
  }

  /**
   * Pages may overdraw the budget by one spill's worth, so that they need not go to disk singly.
   */
  public void makeRoomForPages() throws IOException {
    while (true) {
      Evictable victim;
      synchronized (this) {
        if (used <= capacity || pageBytes <= spillBytes()) {
          return;
        }
        victim = pages.keySet().iterator().next();
        forget(victim);
      }
      victim.evict();
    }
  }

  /** Hands over bytes taken with {@link #acquireForCache}, to be released by eviction. */
  public synchronized void admitObjects(Evictable partition, int dataset, long bytes) {
    objects.put(partition, new Cached(dataset, bytes));
    objectBytes += bytes;
  }

  /** Moves cached objects to the back of the queue for eviction. */
  public synchronized void touch(Evictable partition) {
    objects.get(partition);
  }

  /** Releases whatever was admitted for this data, if it has not been evicted. */
  public synchronized void forget(Evictable data) {
    Long page = pages.remove(data);
    if (page != null) {
      used -= page;
      pageBytes -= page;
    }
    Cached cached = objects.remove(data);
    if (cached != null) {
      used -= cached.bytes();
      objectBytes -= cached.bytes();
    }
  }
}
