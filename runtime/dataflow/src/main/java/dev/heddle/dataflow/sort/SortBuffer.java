package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.context.RecordBuffer;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * As many pairs as fit in memory. They are sorted by key prefix without being decoded. A key is
 * decoded and compared only if its prefix cannot order it.
 */
final class SortBuffer<K, V> {

  /** A prefix and an address, the sort's spare copies, and what holds a decoded key. */
  private static final int BYTES_A_RECORD = 72;

  /** For this many tied keys or fewer, comparing is as quick as making further prefixes. */
  private static final int FEW_TIES = 8;

  /** Keys that still tie at this offset are mostly duplicates or long, and comparing is quicker. */
  private static final int DEEPEST_PREFIX = 128;

  /** This many decoded keys stay in the processor's cache while they are compared. */
  private static final int CACHED_KEYS = 1 << 12;

  private static final int KEYS_A_SPLITTER = 1 << 8;

  private record Keyed<K>(K key, long address) {}

  private final KeyOrder<K> order;
  private final KeyPrefixes keyPrefixes;
  private final RunningTask task;
  private final RecordBuffer records;
  private final SizeSampler keySizes = new SizeSampler();
  private long[] prefixes = new long[64];

  /** The second prefixes of long tuples, made as they are added to save decoding them again. */
  private long @Nullable [] seconds;

  private final KeyPrefixes secondPrefixes;

  SortBuffer(KeyOrder<K> order, RunningTask task) {
    this.order = order;
    this.keyPrefixes = new KeyPrefixes(order);
    this.secondPrefixes = new KeyPrefixes(order);
    this.task = task;
    this.records = new RecordBuffer(task);
  }

  /** Always takes the record. False means that the buffer has outgrown its memory. */
  boolean add(@Nullable Object key, RecordView record) {
    int rank = records.size();
    if (rank == prefixes.length) {
      prefixes = Arrays.copyOf(prefixes, rank * 2);
    }
    prefixes[rank] = keyPrefixes.of(key);
    if (key != null && keyPrefixes.cutTuple()) {
      secondsInRoom()[rank] = secondPrefixes.of(key, KeyPrefixes.CHARACTERS);
    }
    return records.add(record, BYTES_A_RECORD + keySizes.weigh(key));
  }

  private long[] secondsInRoom() {
    if (seconds == null) {
      seconds = new long[prefixes.length];
    } else if (seconds.length < prefixes.length) {
      seconds = Arrays.copyOf(seconds, prefixes.length);
    }
    return seconds;
  }

  /** Gives the pairs in order, and then releases the memory. */
  Iterator<Tuple2<K, V>> sorted() {
    sort();
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        task.killTaskIfInterrupted();
        if (next < records.size()) {
          return true;
        }
        records.release();
        return false;
      }

      @Override
      public Tuple2<K, V> next() {
        return Unchecked.cast(records.visit(Objects.checkIndex(next++, records.size())).whole());
      }
    };
  }

  /** Moves the pairs, in order, to a spill, and gives them from there. */
  Iterator<Tuple2<K, V>> spill() {
    sort();
    SegmentStore run = task.newSpill(1);
    SegmentWriter out = run.newWriter();
    for (int at = 0; at < records.size(); at++) {
      records.visit(at).writeTo(out, 0);
    }
    out.flush();
    records.release();
    return new StoredRecords<>(run, 0, task);
  }

  private void sort() {
    int size = records.size();
    boolean usable = keyPrefixes.areUsable() && secondPrefixes.areUsable();
    if (usable && seconds != null) {
      // The sort is stable, so the second prefixes move just as the addresses are about to.
      new RadixSort(Arrays.copyOf(prefixes, size), secondsInRoom(), size).sort(0, size);
    }
    RadixSort radix = new RadixSort(prefixes, records.addresses(), size);
    if (usable) {
      sortByPrefix(radix, 0, size, 0, keyPrefixes.takeTies());
    } else {
      sortByKey(radix, 0, size);
    }
  }

  private void sortByPrefix(RadixSort radix, int from, int to, int offset, KeyPrefixes.Ties ties) {
    radix.sort(from, to);
    for (int start = from, end; start < to; start = end) {
      end = endOfTies(start, to);
      if (end - start > 1) {
        sortTies(radix, start, end, offset + KeyPrefixes.CHARACTERS, ties);
      }
    }
  }

  private void sortTies(RadixSort radix, int from, int to, int offset, KeyPrefixes.Ties ties) {
    if (ties == KeyPrefixes.Ties.EQUAL) {
      return;
    }
    if (seconds != null && offset == KeyPrefixes.CHARACTERS) {
      System.arraycopy(seconds, from, prefixes, from, to - from);
      sortByPrefix(radix, from, to, offset, secondPrefixes.ties());
      return;
    }
    if (ties == KeyPrefixes.Ties.CONTINUE && to - from > FEW_TIES && offset < DEEPEST_PREFIX) {
      boolean longer = false;
      for (int at = from; at < to; at++) {
        K key = keyAt(at);
        longer |= keyPrefixes.reaches(key, offset);
        prefixes[at] = keyPrefixes.of(key, offset);
      }
      if (longer && keyPrefixes.areUsable()) {
        sortByPrefix(radix, from, to, offset, keyPrefixes.takeTies());
        return;
      }
    }
    sortByKey(radix, from, to);
  }

  /** Sorts by the comparator, after splitting a large range by the keys' places in a sample. */
  private void sortByKey(RadixSort radix, int from, int to) {
    if (to - from <= CACHED_KEYS) {
      compareAll(from, to);
      return;
    }
    K[] splitters =
        Unchecked.cast(new Object[Math.min(CACHED_KEYS, (to - from) / KEYS_A_SPLITTER)]);
    Arrays.setAll(splitters, index -> keyAt(from + index * ((to - from) / splitters.length)));
    Arrays.sort(splitters, order);
    for (int at = from; at < to; at++) {
      int found = Arrays.binarySearch(splitters, keyAt(at), order);
      prefixes[at] = found < 0 ? 2L * ~found : 2L * found + 1;
    }
    radix.sort(from, to);
    for (int start = from, end; start < to; start = end) {
      end = endOfTies(start, to);
      // Keys with an odd prefix all equal one splitter, and need no sorting.
      if (prefixes[start] % 2 == 0) {
        compareAll(start, end);
      }
    }
  }

  private int endOfTies(int start, int limit) {
    int end = start + 1;
    while (end < limit && prefixes[end] == prefixes[start]) {
      end++;
    }
    return end;
  }

  private void compareAll(int from, int to) {
    long[] addresses = records.addresses();
    List<Keyed<K>> keyed = new ArrayList<>(to - from);
    for (int at = from; at < to; at++) {
      keyed.add(new Keyed<>(keyAt(at), addresses[at]));
    }
    keyed.sort((first, second) -> order.compare(first.key(), second.key()));
    for (int at = from; at < to; at++) {
      addresses[at] = keyed.get(at - from).address();
    }
  }

  private K keyAt(int rank) {
    return Unchecked.cast(records.visit(rank).key());
  }
}
