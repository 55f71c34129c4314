package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import scala.Tuple2;

/**
 * As many serialized pairs as fit in memory. They are sorted by key prefix without being decoded;
 * only keys that their prefixes cannot order are decoded and compared.
 */
final class SortBuffer<K, V> {
  private static final int FIRST_PAGE = 1 << 12;
  private static final int LARGEST_PAGE = 1 << 20;

  /** A prefix and an address, the sort's spare copies, and a decoded key beside its bytes. */
  private static final int BYTES_A_RECORD = 104;

  /** Below this, comparing is as quick as making further prefixes. */
  private static final int FEW_TIES = 8;

  /** Past this, the keys are mostly duplicates or long, and comparing wins. */
  private static final int DEEPEST_PREFIX = 128;

  private static final int PREFETCHED_RECORDS = 64;

  private record Keyed<K>(K key, long address) {}

  private final KeyOrder<K> order;
  private final KeyPrefixes keyPrefixes;
  private final RunningTask task;
  private final TaskMemory.Reservation memory;
  private final Decoder decoder;
  private final List<byte[]> pages = new ArrayList<>();
  private ByteSink page = new ByteSink(0);
  private long[] prefixes = new long[64];

  // The page number in the high half, and in the low half the offset of the record's length.
  private long[] addresses = new long[64];
  private int size;
  private long bytes;
  private long reserved;

  /** The sum of what was prefetched, so that the compiler keeps the loads. */
  int touched;

  SortBuffer(KeyOrder<K> order, RunningTask task) {
    this.order = order;
    this.keyPrefixes = new KeyPrefixes(order);
    this.task = task;
    this.memory = task.memory().newReservation();
    this.decoder = task.storage().codec().newDecoder();
  }

  /** Always takes the record. False means that the buffer has outgrown its memory. */
  boolean add(Decoder record, int end) {
    int length = end - record.position();
    if (page.array().length - page.size() < length + 5) {
      page =
          new ByteSink(Math.max(length + 5, (int) Math.min(LARGEST_PAGE, FIRST_PAGE + bytes / 4)));
      pages.add(page.array());
    }
    if (size == addresses.length) {
      prefixes = Arrays.copyOf(prefixes, size * 2);
      addresses = Arrays.copyOf(addresses, size * 2);
    }
    addresses[size] = (long) (pages.size() - 1) << 32 | page.size();
    page.writeUnsigned(length);
    page.writeBytes(record.array(), record.position(), length);
    int start = record.position();
    Object key = record.readKey();
    prefixes[size++] = keyPrefixes.of(key);
    int keyLength = record.position() - start;
    bytes +=
        BYTES_A_RECORD
            + length
            + (key instanceof String || key instanceof Number ? 1L : 6L) * keyLength;
    if (bytes <= reserved) {
      return true;
    }
    reserved = bytes + bytes / 16;
    return memory.growTo(reserved);
  }

  /** Gives the pairs in order, and then releases the memory. */
  Iterator<Tuple2<K, V>> sorted() {
    sort();
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        task.killTaskIfInterrupted();
        if (next < size) {
          return true;
        }
        memory.release();
        pages.clear();
        return false;
      }

      @Override
      public Tuple2<K, V> next() {
        visit(Objects.checkIndex(next++, size));
        return Unchecked.cast(decoder.readRecord());
      }
    };
  }

  /** Moves the pairs, in order, to a spill, and gives them from there. */
  Iterator<Tuple2<K, V>> spill() {
    sort();
    SegmentStore run = task.newSpill(1);
    SegmentWriter out = run.newWriter(0, 0);
    for (int at = 0; at < size; at++) {
      int length = visit(at);
      out.writeEncoded(0, decoder.array(), decoder.position(), length);
    }
    out.flush();
    memory.release();
    return new StoredRecords<>(run, 0, task);
  }

  private void sort() {
    if (keyPrefixes.areUsable()) {
      sortByPrefix(new RadixSort(prefixes, addresses, size), 0, size, 0);
    } else {
      sortByKey(0, size);
    }
  }

  private void sortByPrefix(RadixSort radix, int from, int to, int offset) {
    radix.sort(from, to);
    int start = from;
    for (int at = from + 1; at <= to; at++) {
      if (at == to || prefixes[at] != prefixes[start]) {
        if (at - start > 1) {
          sortTies(radix, start, at, offset + KeyPrefixes.CHARACTERS);
        }
        start = at;
      }
    }
  }

  private void sortTies(RadixSort radix, int from, int to, int offset) {
    KeyPrefixes.Ties ties = keyPrefixes.ties();
    if (ties == KeyPrefixes.Ties.EQUAL) {
      return;
    }
    if (ties == KeyPrefixes.Ties.CONTINUE && to - from > FEW_TIES && offset < DEEPEST_PREFIX) {
      boolean longer = false;
      for (int at = from; at < to; at++) {
        String key = (String) keyAt(at);
        longer |= key.length() > offset;
        prefixes[at] = keyPrefixes.of(key, offset);
      }
      if (longer) {
        sortByPrefix(radix, from, to, offset);
        return;
      }
    }
    sortByKey(from, to);
  }

  private void sortByKey(int from, int to) {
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
    visit(rank);
    return Unchecked.cast(decoder.readKey());
  }

  /**
   * Places the decoder at the record of a rank, and gives its length. Records lie in random order,
   * so the next few are fetched together.
   */
  private int visit(int rank) {
    if (rank % PREFETCHED_RECORDS == 0) {
      prefetch(rank, Math.min(size, rank + PREFETCHED_RECORDS));
    }
    decoder.point(pages.get((int) (addresses[rank] >>> 32)), (int) addresses[rank]);
    return decoder.readLength();
  }

  private void prefetch(int from, int to) {
    int sum = 0;
    for (int at = from; at < to; at++) {
      byte[] holder = pages.get((int) (addresses[at] >>> 32));
      int offset = (int) addresses[at];
      int last = holder.length - 1;
      sum +=
          holder[offset]
              + holder[Math.min(last, offset + 64)]
              + holder[Math.min(last, offset + 128)];
    }
    touched += sum;
  }
}
