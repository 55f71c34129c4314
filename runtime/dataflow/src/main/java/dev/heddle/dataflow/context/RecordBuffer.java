package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.memory.TaskMemory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * As many records as fit in a task's memory, each kept as it came: serialized or as an object.
 * Ordering them moves only their addresses. A serialized record is decoded only as it is handed on,
 * so the garbage collector never copies its objects.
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
  private final List<@Nullable Object> objects = new ArrayList<>(0);
  private final RecordView visited = new RecordView();
  private ByteSink page = new ByteSink(0);

  // The page number in the high half, and in the low half the offset of the record's length.
  // A negative address is the complement of an index into the objects.
  private long[] addresses = new long[64];
  private int size;
  private long recordBytes;
  private long overheadBytes;

  /** The sum of the prefetched bytes. It is stored only so that the compiler keeps the loads. */
  int touched;

  public RecordBuffer(RunningTask task) {
    this.memory = task.memory().newReservation();
    this.decoder = task.storage().codec().newDecoder();
  }

  /**
   * Always takes the record, and charges {@code overhead} bytes on top of its size. False means
   * that the buffer has outgrown its memory.
   */
  public boolean add(RecordView record, long overhead) {
    if (size == addresses.length) {
      addresses = Arrays.copyOf(addresses, size * 2);
    }
    if (record.isEncoded()) {
      addresses[size++] = copy(record);
      overheadBytes += overhead;
    } else {
      addresses[size++] = ~objects.size();
      objects.add(record.whole());
      overheadBytes += overhead + record.size() + Long.BYTES;
    }
    return size < 1 << 29 && memory.growAheadOf(recordBytes + overheadBytes);
  }

  private long copy(RecordView record) {
    int room = (int) record.size() + 5;
    if (page.array().length - page.size() < room) {
      page = newPage(Math.max(room, (int) Math.min(FULL_PAGE, FIRST_PAGE + recordBytes / 4)));
      pages.add(page);
    }
    long address = (long) (pages.size() - 1) << 32 | page.size();
    record.copyTo(page);
    recordBytes += record.size();
    return address;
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

  public int size() {
    return size;
  }

  /** The records' addresses by rank. The caller may reorder them until it adds another record. */
  public long[] addresses() {
    return addresses;
  }

  /**
   * Shows the record of a rank, until the next call. Records lie scattered in memory, so the next
   * few are prefetched together.
   */
  public RecordView visit(int rank) {
    if (rank % PREFETCHED_RECORDS == 0) {
      int end = Math.min(size, rank + PREFETCHED_RECORDS);
      touched += pages.isEmpty() ? 0 : prefetchBytes(rank, end);
      touched += objects.isEmpty() ? 0 : prefetchObjects(rank, end);
    }
    long address = addresses[rank];
    if (address < 0) {
      visited.hold(objects.get((int) ~address), 0);
    } else {
      decoder.point(pageOf(address), (int) address);
      int length = decoder.readLength();
      visited.pointAt(decoder, decoder.position() + length);
    }
    return visited;
  }

  private byte[] pageOf(long address) {
    return pages.get((int) (address >>> 32)).array();
  }

  private int prefetchBytes(int from, int to) {
    int span = (int) Math.min(PREFETCHED_BYTES, recordBytes / size) + CACHE_LINE;
    int sum = 0;
    for (int line = 0; line < span; line += CACHE_LINE) {
      for (int at = from; at < to; at++) {
        long address = Math.max(0, addresses[at]);
        byte[] holder = pageOf(address);
        sum += holder[Math.min(holder.length - 1, (int) address + line)];
      }
    }
    return sum;
  }

  private int prefetchObjects(int from, int to) {
    int sum = 0;
    for (int at = from; at < to; at++) {
      sum += objects.get((int) Math.max(0, ~addresses[at])) instanceof Tuple2<?, ?> ? 1 : 0;
    }
    for (int at = from; at < to; at++) {
      Object record = objects.get((int) Math.max(0, ~addresses[at]));
      sum += record instanceof Tuple2<?, ?> pair && pair._2() instanceof String ? 1 : 0;
    }
    return sum;
  }

  /** Gives up the memory. Nothing can be read afterwards. */
  public void release() {
    for (ByteSink used : pages) {
      if (used.array().length == FULL_PAGE) {
        SPARE.add(new WeakReference<>(used));
      }
    }
    pages.clear();
    objects.clear();
    memory.release();
  }
}
