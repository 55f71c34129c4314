package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.aggregate.table.Column;
import dev.heddle.dataflow.aggregate.table.KeyIndex;
import dev.heddle.dataflow.aggregate.table.PairBatch;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.FinalObjects;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** One combiner for each key, in memory, within a reservation. */
final class CombiningTable<K, V, C> {
  private static final int LONGEST_CHECK_GAP = 1 << 16;
  private static final int WATCHED_KEYS = 16;

  private final Function<V, C> create;
  private final Function2<C, V, C> add;
  private final TaskMemory.Reservation memory;
  private final long guarantee;
  private final long assured;
  private final @Nullable Consumer<Object> newKeys;
  private final @Nullable Class<?> summed;
  private final @Nullable OrdersKeys ordering;
  private final KeyIndex index = new KeyIndex();
  private Column combiners = Column.ofValues();

  // The keys being updated at the latest memory checks. A key that dominates is likely among them.
  private final int[] watched = new int[WATCHED_KEYS];
  private @Nullable PairBatch<K, V> batch;
  private int checks;
  private long updates;
  private long nextCheck = 1;

  /** A table that grows for as long as the task is given memory, and reports each new key. */
  static <K, V, C> CombiningTable<K, V, C> withinShare(
      Aggregator<V, C> aggregator, Consumer<Object> newKeys, RunningTask task) {
    return new CombiningTable<>(aggregator, newKeys, task, 0);
  }

  /**
   * A table that is sure of a quarter of the task's share, however busy the executor is. So it
   * fills at the same pair in every attempt, unless it is larger than that and memory is short.
   */
  static <K, V, C> CombiningTable<K, V, C> beforeShuffle(
      Aggregator<V, C> aggregator, RunningTask task) {
    return new CombiningTable<>(aggregator, null, task, task.storage().budget().taskShare() / 4);
  }

  private CombiningTable(
      Aggregator<V, C> aggregator,
      @Nullable Consumer<Object> newKeys,
      RunningTask task,
      long assured) {
    this.newKeys = newKeys;
    this.assured = assured;
    this.create = aggregator.create();
    this.add = aggregator.add();
    this.summed = aggregator.summed();
    this.ordering = aggregator.merge() instanceof OrdersKeys own ? own : null;
    this.memory = task.memory().newReservation();
    this.guarantee = task.storage().budget().guarantee();
  }

  /**
   * Always takes the value, though perhaps only into a batch that {@link #settle} must add. False
   * means that the table has outgrown its memory.
   *
   * @param stored whether the pair was read from a store, so that its source cannot reuse its
   *     objects
   */
  boolean add(K key, V value, boolean stored) {
    if (size() >= KeyIndex.CACHED_KEYS
        && (stored || (FinalObjects.includes(key) && FinalObjects.includes(value)))) {
      if (batch == null) {
        batch = new PairBatch<>();
      }
      return batch.add(key, value) || settle();
    }
    boolean fits = settle();
    return add(key, KeyIndex.hash(key), value) && fits;
  }

  /** Adds any pairs held back. Call it before reading the table. Gives what {@link #add} does. */
  boolean settle() {
    PairBatch<K, V> pairs = batch;
    boolean fits = true;
    if (pairs != null && pairs.size() > 0) {
      pairs.prefetch(index, combiners);
      for (int at = 0; at < pairs.size(); at++) {
        fits &= add(pairs.key(at), pairs.hash(at), pairs.value(at));
      }
      pairs.clear();
    }
    return fits;
  }

  private boolean add(K key, int hash, V value) {
    int number = index.find(key, hash);
    try {
      if (number < 0) {
        if (newKeys != null) {
          newKeys.accept(key);
        }
        combiners = combiners.put(index.size(), create.call(value));
        index.insert(key, hash, number);
        number = index.size() - 1;
      } else if (value == null
          || value.getClass() != summed
          || !combiners.increase(number, value)) {
        Column updated = combiners.put(number, add.call(combiner(number), value));
        if (updated != combiners) {
          combiners = updated;
        }
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
    return ++updates < nextCheck || checkMemory(number);
  }

  int size() {
    return index.size();
  }

  long updates() {
    return updates;
  }

  K key(int number) {
    return Unchecked.cast(index.keys().get(number));
  }

  C combiner(int number) {
    return Unchecked.cast(combiners.get(number));
  }

  void release() {
    memory.release();
  }

  /** Maps each output position to an entry's number: the same, unless the merge orders keys. */
  IntUnaryOperator order(boolean beforeShuffle) {
    if (ordering == null) {
      return IntUnaryOperator.identity();
    }
    int[] numbers = ordering.order(size(), this::key, beforeShuffle);
    return position -> numbers[position];
  }

  /** Gives the entries in their {@link #order}, and then releases the memory. */
  Iterator<Tuple2<K, C>> drain(RunningTask task) {
    IntUnaryOperator order = order(false);
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        task.killTaskIfInterrupted();
        if (next < size()) {
          return true;
        }
        release();
        return false;
      }

      @Override
      public Tuple2<K, C> next() {
        Objects.checkIndex(next, size());
        int number = order.applyAsInt(next++);
        return new Tuple2<>(key(number), combiner(number));
      }
    };
  }

  private boolean checkMemory(int updated) {
    long entryBytes = entryBytes(updated, new SizeEstimator());
    // Even if every update had added such an entry, the table would be small: skip the estimate.
    if (updates * entryBytes < guarantee / 8) {
      nextCheck = updates * 4;
      return true;
    }
    watched[checks++ % WATCHED_KEYS] = updated;
    SizeEstimator estimator = new SizeEstimator();
    long bytes = estimate(estimator);
    // A large linked combiner is measured less often, so that measuring never outweighs adding.
    long longestGap = Math.max(LONGEST_CHECK_GAP, 8L * estimator.effort());
    nextCheck = updates + 1 + Math.min(longestGap, updates / 8);
    return size() < KeyIndex.MOST_KEYS && reserve(bytes);
  }

  private boolean reserve(long bytes) {
    if (memory.growTo(bytes)) {
      return true;
    }
    if (bytes <= assured) {
      memory.force(bytes);
    }
    return bytes <= assured;
  }

  /** Samples key numbers 1, 2 to 3, 4 to 7 and so on separately, since frequent keys come early. */
  private long estimate(SizeEstimator estimator) {
    long bytes = isWatched(0) ? 0 : entryBytes(0, estimator);
    for (int number : Arrays.stream(watched).distinct().toArray()) {
      bytes += entryBytes(number, estimator);
    }
    for (int start = 1; start < size(); start *= 2) {
      int width = Math.min(start, size() - start);
      int samples = Math.min(width, 4);
      long sampled = 0;
      for (int sample = 0; sample < samples; sample++) {
        int number = start + (int) (((long) sample * width / samples + checks * 7919L) % width);
        sampled += isWatched(number) ? KeyIndex.BYTES_A_KEY : entryBytes(number, estimator);
      }
      bytes += sampled * width / samples;
    }
    return bytes;
  }

  private boolean isWatched(int number) {
    for (int candidate : watched) {
      if (candidate == number) {
        return true;
      }
    }
    return false;
  }

  private long entryBytes(int number, SizeEstimator estimator) {
    return KeyIndex.BYTES_A_KEY
        + index.keys().measure(number, estimator)
        + combiners.measure(number, estimator);
  }
}
