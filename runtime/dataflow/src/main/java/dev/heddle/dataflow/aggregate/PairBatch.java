package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.types.language.Unchecked;
import org.jspecify.annotations.Nullable;

/**
 * A few pairs held back, so that the memory which their lookups will need can be fetched for all of
 * them at once. One at a time, each lookup in a large table waits for three or four cache misses.
 */
final class PairBatch<K, V> {
  static final int CAPACITY = 128;

  /** A table with fewer keys stays in the processor's cache. */
  static final int WORTHWHILE_KEYS = 1 << 13;

  final int[] hashes = new int[CAPACITY];
  final int[] numbers = new int[CAPACITY];
  private final @Nullable Object[] keys = new Object[CAPACITY];
  private final @Nullable Object[] values = new Object[CAPACITY];
  private final Prefetcher prefetcher = new Prefetcher(CAPACITY);
  int size;

  /** Takes the sum of what was fetched, so that the compiler keeps the loads. */
  long touched;

  /** False when the batch has become full. */
  boolean add(K key, V value) {
    keys[size] = key;
    values[size] = value;
    return ++size < CAPACITY;
  }

  K key(int index) {
    return Unchecked.cast(keys[index]);
  }

  V value(int index) {
    return Unchecked.cast(values[index]);
  }

  /** Hashes the keys, and pulls their slots, equal keys and combiners into the cache. */
  void prefetch(KeyIndex index, Column combiners) {
    for (int at = 0; at < size; at++) {
      hashes[at] = KeyIndex.hash(keys[at]);
    }
    touched += index.guessNumbers(hashes, size, numbers);
    touched +=
        index.keys().touch(numbers, size, prefetcher) + combiners.touch(numbers, size, prefetcher);
  }
}
