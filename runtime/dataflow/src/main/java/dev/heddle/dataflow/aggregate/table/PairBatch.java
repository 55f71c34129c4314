package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.types.language.Unchecked;
import org.jspecify.annotations.Nullable;

/**
 * A few pairs held back, so that the memory which their lookups will need can be prefetched for all
 * of them at once. Done singly, each lookup in a large table waits for three or four cache misses.
 */
public final class PairBatch<K, V> {
  public static final int CAPACITY = 128;

  private final int[] hashes = new int[CAPACITY];
  private final int[] numbers = new int[CAPACITY];
  private final @Nullable Object[] keys = new Object[CAPACITY];
  private final @Nullable Object[] values = new Object[CAPACITY];
  private final Prefetcher prefetcher = new Prefetcher(CAPACITY);
  private int size;

  /** Takes the sum of what was fetched, so that the compiler keeps the loads. */
  long touched;

  /** False when the batch has become full. */
  public boolean add(K key, V value) {
    keys[size] = key;
    values[size] = value;
    return ++size < CAPACITY;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Known after {@link #prefetch}. */
  public int hash(int index) {
    return hashes[index];
  }

  public K key(int index) {
    return Unchecked.cast(keys[index]);
  }

  public V value(int index) {
    return Unchecked.cast(values[index]);
  }

  /** Hashes the keys, and pulls their slots, equal keys and combiners into the cache. */
  public void prefetch(KeyIndex index, @Nullable Column combiners) {
    for (int at = 0; at < size; at++) {
      hashes[at] = KeyIndex.hash(keys[at]);
    }
    if (size > 1) {
      touched += index.guessNumbers(hashes, size, numbers);
      touched += index.keys().touch(numbers, size, prefetcher);
      touched += combiners == null ? 0 : combiners.touch(numbers, size, prefetcher);
    }
  }
}
