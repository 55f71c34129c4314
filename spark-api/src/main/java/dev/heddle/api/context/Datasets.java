package dev.heddle.api.context;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Numbers RDDs and shuffles, and lists the cached RDDs while they are in use. Thread-safe. */
public final class Datasets {
  private final AtomicInteger nextId = new AtomicInteger();
  private final Map<ShuffleDependency<?, ?, ?>, Integer> shuffles = new WeakHashMap<>();
  private int nextShuffleId;

  /** By id, since a program's RDD may define its own equality. */
  private final Map<Integer, WeakReference<RDD<?>>> cached = new TreeMap<>();

  public int newId() {
    return nextId.getAndIncrement();
  }

  /**
   * Passes over the ids of RDDs that Spark would make here. Ids seed the sampling of a sort, and so
   * decide its ranges.
   */
  public void skipIds(int count) {
    nextId.addAndGet(count);
  }

  public synchronized int newShuffleId(ShuffleDependency<?, ?, ?> shuffle) {
    shuffles.put(shuffle, nextShuffleId);
    return nextShuffleId++;
  }

  /** Null once the shuffle has been garbage-collected. */
  public synchronized @Nullable ShuffleDependency<?, ?, ?> findShuffle(int id) {
    for (Map.Entry<ShuffleDependency<?, ?, ?>, Integer> shuffle : shuffles.entrySet()) {
      if (shuffle.getValue() == id) {
        return shuffle.getKey();
      }
    }
    return null;
  }

  public synchronized void setCached(RDD<?> rdd, boolean isCached) {
    if (isCached) {
      cached.put(rdd.id(), new WeakReference<>(rdd));
    } else {
      cached.remove(rdd.id());
    }
  }

  /** In the order of their ids. */
  public synchronized List<RDD<?>> cached() {
    cached.values().removeIf(reference -> reference.get() == null);
    return cached.values().stream()
        .<RDD<?>>map(WeakReference::get)
        .filter(Objects::nonNull)
        .toList();
  }
}
