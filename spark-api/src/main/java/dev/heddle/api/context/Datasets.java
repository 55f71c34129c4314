package dev.heddle.api.context;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.rdd.RDD;

/** Numbers RDDs and shuffles, and lists the cached RDDs while they are in use. Thread-safe. */
public final class Datasets {
  private final AtomicInteger nextId = new AtomicInteger();
  private final AtomicInteger nextShuffleId = new AtomicInteger();
  private final Set<RDD<?>> cached = Collections.newSetFromMap(new WeakHashMap<>());

  public int newId() {
    return nextId.getAndIncrement();
  }

  /** Passes over the ids of RDDs that Spark would make here, so that later ones have Spark's. */
  public void skipIds(int count) {
    nextId.addAndGet(count);
  }

  public int newShuffleId() {
    return nextShuffleId.getAndIncrement();
  }

  public synchronized void setCached(RDD<?> rdd, boolean isCached) {
    if (isCached) {
      cached.add(rdd);
    } else {
      cached.remove(rdd);
    }
  }

  /** In the order of their ids. */
  public synchronized List<RDD<?>> cached() {
    List<RDD<?>> sorted = new ArrayList<>(cached);
    sorted.sort(Comparator.comparingInt(RDD::id));
    return sorted;
  }
}
