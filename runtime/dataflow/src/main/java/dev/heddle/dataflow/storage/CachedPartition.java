package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.memory.Evictable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One cached partition on this executor: as objects, as serialized records, or not yet or no longer
 * at all. Thread-safe.
 */
public final class CachedPartition implements Evictable {
  private final ReentrantLock filling = new ReentrantLock();
  private final Storage storage;
  private final boolean spills;
  private final Runnable onEviction;
  private volatile @Nullable List<?> objects;
  private volatile @Nullable SegmentStore serialized;
  private volatile long objectBytes;
  private final AtomicInteger readers = new AtomicInteger();
  private boolean dropped;

  /** If it {@code spills}, eviction serializes the objects instead of losing them. */
  public CachedPartition(Storage storage, boolean spills, Runnable onEviction) {
    this.storage = storage;
    this.spills = spills;
    this.onEviction = onEviction;
  }

  /** Held by the task that fills the partition, so that others wait rather than compute it too. */
  public ReentrantLock filling() {
    return filling;
  }

  /** Keeps the data readable, even if it is dropped, until {@link #release}. */
  public synchronized void retain() {
    readers.incrementAndGet();
  }

  public synchronized void release() {
    readers.decrementAndGet();
    freeIfUnwanted();
  }

  /** Takes over {@code bytes} that were acquired from the budget. */
  public void keep(List<?> records, int node, long bytes) {
    objects = records;
    objectBytes = bytes;
    storage.budget().admitObjects(this, node, bytes);
  }

  public void keep(SegmentStore records) {
    serialized = records;
  }

  /**
   * Fills the partition from the source, unless it is filled or being filled. Returns its size in
   * bytes, or -1 if it is still empty or another thread is filling it.
   */
  public long fillIfEmpty(Supplier<@Nullable SegmentStore> source) {
    if (!filling.tryLock()) {
      return -1;
    }
    try {
      if (objects == null && serialized == null) {
        serialized = source.get();
      }
      return objects == null && serialized == null ? -1 : bytes();
    } finally {
      filling.unlock();
    }
  }

  /** About how much another executor would have to fetch. */
  public long bytes() {
    SegmentStore records = serialized;
    return records == null ? objectBytes : records.bytes();
  }

  public long bytesOnDisk() {
    SegmentStore records = serialized;
    return records == null ? 0 : records.bytesOnDisk();
  }

  public boolean isFilled() {
    return objects != null || serialized != null;
  }

  public @Nullable List<?> objects() {
    storage.budget().touch(this);
    return objects;
  }

  public @Nullable SegmentStore serialized() {
    return serialized;
  }

  @Override
  public boolean isInUse() {
    return readers.get() > 0;
  }

  @Override
  public synchronized void evict() {
    if (spills && !dropped) {
      serializeObjects();
    }
    objects = null;
    objectBytes = 0;
    onEviction.run();
  }

  /** Serves another executor. Objects are serialized once, at the first request. */
  public synchronized Chunk chunk(BlockRequest request) throws IOException {
    serializeObjects();
    SegmentStore records = serialized;
    if (records == null) {
      throw new IOException("the partition is no longer cached");
    }
    return records.chunk(SegmentRange.of(0), request);
  }

  private void serializeObjects() {
    List<?> records = objects;
    if (records != null && serialized == null) {
      serialized = storage.store(records.iterator());
    }
  }

  /** Frees the data as soon as no task is reading it. */
  public synchronized void drop() {
    dropped = true;
    freeIfUnwanted();
  }

  private void freeIfUnwanted() {
    if (dropped && !isInUse()) {
      storage.budget().forget(this);
      SegmentStore records = serialized;
      objects = null;
      serialized = null;
      if (records != null) {
        records.free();
      }
    }
  }
}
