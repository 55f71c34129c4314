package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.KnownClass;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The serialized records of one shuffle, cached partition or spill on this executor.
 *
 * <p>A <em>segment</em> is some records of one partition from one attempt of one producer:
 *
 * <pre>producer, attempt id, length (varints); CRC-32C (4 bytes); records, each after its length
 * </pre>
 *
 * Only segments that hold records exist, so cost follows the bytes and not producers × partitions.
 * Thread-safe.
 */
public final class SegmentStore {
  private static final int INDEX_WIDTH = SegmentOrder.INDEX_WIDTH;
  private static final int SMALLEST_PAGE = 1 << 20;
  private static final int BYTES_A_PARTITION = 16 << 10;
  private static final int LARGEST_PAGE = 64 << 20;

  private final Storage storage;
  private final Spiller spiller;
  private final Set<KnownClass> classes = new LinkedHashSet<>();

  /** The outlines of the classes in records that were copied as bytes from another executor. */
  private final Set<ByteBuffer> inheritedClasses = new CopyOnWriteArraySet<>();

  /** The map attempts of which this store may have segments. */
  private final Set<Long> attempts = new HashSet<>();

  // For each partition: the page, the number in it and the producer of each of its segments.
  private final int[] @Nullable [] index;
  private final int[] segmentCounts;

  // The sorted segments of ranges that a peer is halfway through.
  private final Map<SegmentRange, SegmentOrder> ordersInUse = new ConcurrentHashMap<>();
  private Page[] pages = new Page[4];
  private int pageCount;
  private long indexBytes;
  private long dataBytes;
  private int largestPage;
  private boolean freed;

  SegmentStore(Storage storage, int partitions) {
    this.storage = storage;
    this.spiller = new Spiller(storage);
    this.index = new int[partitions][];
    this.segmentCounts = new int[partitions];
  }

  int partitionCount() {
    return segmentCounts.length;
  }

  public synchronized long bytes() {
    return dataBytes;
  }

  public synchronized long bytesOnDisk() {
    return Arrays.stream(pages, 0, pageCount).filter(Page::isOnDisk).mapToLong(Page::length).sum();
  }

  public boolean hasSpilled() {
    return spiller.hasSpilled();
  }

  /** The size of the largest page, which is the most that a reader holds at once. */
  public synchronized int largestPage() {
    return largestPage;
  }

  public synchronized boolean isEmpty(int partition) {
    return segmentCounts[partition] == 0;
  }

  /** Starts writing for one attempt of a map task. */
  public SegmentWriter newWriter(int producer, long attempt) {
    return newWriter(producer, attempt, true);
  }

  /** Starts writing for a map attempt. Unless {@code summed}, the task keeps the checksum. */
  public synchronized SegmentWriter newWriter(int producer, long attempt, boolean summed) {
    attempts.add(attempt);
    return new SegmentWriter(this, storage, producer, attempt, summed, usualPageBytes());
  }

  /** For a store with one producer. The writer keeps no checksum, since none is compared. */
  public SegmentWriter newWriter() {
    return newWriter(usualPageBytes());
  }

  /** Like {@link #newWriter()}, with pages of about this size. */
  public SegmentWriter newWriter(int pageBytes) {
    return new SegmentWriter(this, storage, 0, 0, false, pageBytes);
  }

  private int usualPageBytes() {
    long wanted = Math.max(SMALLEST_PAGE, (long) partitionCount() * BYTES_A_PARTITION);
    // A writer's buffer is not charged to the budget, so it stays a small part of a task's share.
    long allowed = Math.max(storage.budget().guarantee(), storage.budget().taskShare() / 32);
    return (int) Math.min(Math.min(wanted, allowed), LARGEST_PAGE);
  }

  /** Notes attempts about to be copied here. False if the store may already have any of them. */
  synchronized boolean expect(Set<Long> copiedAttempts) {
    return Collections.disjoint(attempts, copiedAttempts) && attempts.addAll(copiedAttempts);
  }

  /** Notes classes that the records of the next page use. */
  synchronized void addClasses(Set<KnownClass> used) {
    classes.addAll(used);
  }

  /** Adds a page whose nth segment belongs to {@code partitions[n]} and ends at {@code ends[n]}. */
  void add(byte[] bytes, int[] partitions, int[] ends, IntUnaryOperator producerOfSegment)
      throws IOException {
    Page page = new Page(producerOfSegment.applyAsInt(0), bytes, partitions, ends, spiller);
    synchronized (this) {
      if (freed) {
        return;
      }
      for (int segment = 0; segment < partitions.length; segment++) {
        addToIndex(partitions[segment], segment, producerOfSegment.applyAsInt(segment));
      }
      if (pageCount == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pageCount);
      }
      pages[pageCount++] = page;
      dataBytes += bytes.length;
      largestPage = Math.max(largestPage, bytes.length);
      // A page keeps two numbers of its own for each segment.
      long added = (long) partitions.length * (INDEX_WIDTH + 2) * Integer.BYTES;
      indexBytes += added;
      storage.budget().charge(added);
      spiller.add(page);
    }
    storage.budget().makeRoomForPages();
  }

  private void addToIndex(int partition, int segment, int producer) {
    int at = segmentCounts[partition]++ * INDEX_WIDTH;
    int[] entries = index[partition];
    if (entries == null || at == entries.length) {
      entries = entries == null ? new int[2 * INDEX_WIDTH] : Arrays.copyOf(entries, 2 * at);
      index[partition] = entries;
    }
    entries[at + SegmentOrder.PAGE] = pageCount;
    entries[at + SegmentOrder.SEGMENT] = segment;
    entries[at + SegmentOrder.PRODUCER] = producer;
  }

  /** The segments of a partition, by producer and then in the order written. */
  public SegmentSource read(int partition) {
    return read(SegmentRange.of(partition));
  }

  /** The segments of a range, by producer, then by partition, and then in the order written. */
  public SegmentSource read(SegmentRange range) {
    return order(range).from(0);
  }

  /** A partition's segments from the given one on, for a store with one producer. */
  SegmentSource readFrom(int partition, int segment) {
    return order(SegmentRange.of(partition)).from(segment);
  }

  /** The producer of the segment at a chunk's cursor. */
  public static int producerAt(long cursor) {
    return SegmentOrder.producerAt(cursor);
  }

  /**
   * Copies as many segments from the request's cursor on as it allows, after the names of their
   * classes. Segments added later do not disturb a cursor.
   */
  public Chunk chunk(SegmentRange range, BlockRequest request) throws IOException {
    SegmentOrder order = order(range);
    SegmentOrder.Reading segments = order.from(request.cursor());
    int length = segments.lengthOfChunk(request);
    ByteSink out = new ByteSink(length + 512);
    for (ByteBuffer table : inheritedClasses) {
      out.writeBytes(table.array(), 0, table.limit());
    }
    storage.codec().writeClasses(usedClasses(), out);
    segments.copy(length, out);
    if (segments.cursor() != Chunk.END) {
      ordersInUse.put(range, order);
    }
    return new Chunk(out.array(), out.size(), segments.cursor());
  }

  /** Keeps the table of classes that precedes a chunk's segments, without the zero that ends it. */
  void inheritClasses(Slice segments) {
    inheritedClasses.add(ByteBuffer.wrap(Arrays.copyOf(segments.bytes(), segments.start() - 1)));
  }

  private synchronized List<KnownClass> usedClasses() {
    return new ArrayList<>(classes);
  }

  private synchronized SegmentOrder order(SegmentRange range) {
    SegmentOrder known = ordersInUse.remove(range);
    return known != null && known.segmentsSeen == SegmentOrder.count(range, segmentCounts)
        ? known
        : new SegmentOrder(range, index, segmentCounts, pages);
  }

  /** Gives back the memory and the disk. A reader that is still at work may fail. */
  public synchronized void free() {
    freed = true;
    Arrays.stream(pages, 0, pageCount).forEach(storage.budget()::forget);
    storage.budget().charge(-indexBytes);
    indexBytes = 0;
    spiller.free();
  }
}
