package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * As many serialized records as fit in a task's memory. They are put in order by moving only their
 * addresses, and become objects only as they are handed on, so the collector never copies those.
 */
public final class RecordBuffer {
  private static final int FIRST_PAGE = 1 << 12;
  private static final int FULL_PAGE = 1 << 20;
  private static final int PREFETCHED_RECORDS = 64;
  private static final int PREFETCHED_BYTES = 512;
  private static final int CACHE_LINE = 64;

  /** Full pages that are garbage but not yet collected. Reusing one touches no fresh memory. */
  private static final Queue<WeakReference<ByteSink>> SPARE = new ConcurrentLinkedQueue<>();

  private final TaskMemory.Reservation memory;
  private final Decoder decoder;
  private final List<ByteSink> pages = new ArrayList<>();
  private ByteSink page = new ByteSink(0);

  // The page number in the high half, and in the low half the offset of the record's length.
  private long[] addresses = new long[64];
  private int size;
  private long recordBytes;
  private long overheadBytes;
  private long reserved;

  /** The sum of what was prefetched, so that the compiler keeps the loads. */
  int touched;

  public RecordBuffer(RunningTask task) {
    this.memory = task.memory().newReservation();
    this.decoder = task.storage().codec().newDecoder();
  }

  /** Copies the record at which the decoder stands, and leaves it there. */
  public void add(Decoder record, int end) {
    int length = end - record.position();
    if (page.array().length - page.size() < length + 5) {
      page = newPage(Math.max(length + 5, (int) Math.min(FULL_PAGE, FIRST_PAGE + recordBytes / 4)));
      pages.add(page);
    }
    if (size == addresses.length) {
      addresses = Arrays.copyOf(addresses, size * 2);
    }
    addresses[size++] = (long) (pages.size() - 1) << 32 | page.size();
    page.writeUnsigned(length);
    page.writeBytes(record.array(), record.position(), length);
    recordBytes += length;
  }

  private static ByteSink newPage(int capacity) {
    while (capacity == FULL_PAGE) {
      WeakReference<ByteSink> reference = SPARE.poll();
      if (reference == null) {
        break;
      }
      ByteSink spare = reference.get();
      if (spare != null) {
        spare.seek(0);
        return spare;
      }
    }
    return new ByteSink(capacity);
  }

  /**
   * Counts what else the last record costs. False means that the buffer has outgrown its memory.
   */
  public boolean charge(long overhead) {
    overheadBytes += overhead;
    long bytes = recordBytes + overheadBytes;
    if (bytes <= reserved) {
      return true;
    }
    reserved = bytes + bytes / 16;
    return size < 1 << 29 && memory.growTo(reserved);
  }

  public int size() {
    return size;
  }

  /** By rank. The caller reorders the records by reordering these, until it adds another. */
  public long[] addresses() {
    return addresses;
  }

  /** Gives a decoder that stands at the record of a rank. */
  public Decoder visit(int rank) {
    open(rank);
    return decoder;
  }

  public void copy(int rank, SegmentWriter out, int partition) {
    int length = open(rank);
    out.writeEncoded(partition, decoder.array(), decoder.position(), length);
  }

  /**
   * Gives the record's length. Records lie in random order, so the next few are fetched at once.
   */
  private int open(int rank) {
    if (rank % PREFETCHED_RECORDS == 0) {
      prefetch(rank, Math.min(size, rank + PREFETCHED_RECORDS));
    }
    decoder.point(pageOf(rank), (int) addresses[rank]);
    return decoder.readLength();
  }

  private byte[] pageOf(int rank) {
    return pages.get((int) (addresses[rank] >>> 32)).array();
  }

  private void prefetch(int from, int to) {
    int span = (int) Math.min(PREFETCHED_BYTES, recordBytes / size) + CACHE_LINE;
    int sum = 0;
    for (int line = 0; line < span; line += CACHE_LINE) {
      for (int at = from; at < to; at++) {
        byte[] holder = pageOf(at);
        sum += holder[Math.min(holder.length - 1, (int) addresses[at] + line)];
      }
    }
    touched += sum;
  }

  /** Gives up the memory. Nothing can be read afterwards. */
  public void release() {
    for (ByteSink used : pages) {
      if (used.array().length == FULL_PAGE) {
        SPARE.add(new WeakReference<>(used));
      }
    }
    pages.clear();
    memory.release();
  }
}
