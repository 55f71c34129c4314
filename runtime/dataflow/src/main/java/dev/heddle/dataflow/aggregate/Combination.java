package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines any number of pairs by key. When the table is full it is spilled into buckets by hash,
 * and in the end each bucket is combined in turn, in the same way.
 */
final class Combination<K, V, C> {
  private static final int BUCKET_BITS = 6;
  static final int BUCKETS = 1 << BUCKET_BITS;

  /** Past this the hash has no bits left, so spilling could not part the keys. */
  private static final int DEEPEST_LEVEL = Integer.SIZE / BUCKET_BITS - 1;

  private final Aggregator<V, C> aggregator;
  private final RunningTask task;
  private final int level;
  private CombiningTable<K, V, C> table;
  private @Nullable SegmentStore spill;
  private boolean hasOffloaded;

  Combination(Aggregator<V, C> aggregator, RunningTask task) {
    this(aggregator, task, 0);
  }

  /** For pairs that are all in one bucket of each level before this one. */
  Combination(Aggregator<V, C> aggregator, RunningTask task, int level) {
    this.aggregator = aggregator;
    this.task = task;
    this.level = level;
    this.table = new CombiningTable<>(aggregator, task);
  }

  static int bucket(@Nullable Object key, int level) {
    return (KeyIndex.hash(key) >>> level * BUCKET_BITS) & (BUCKETS - 1);
  }

  void addAll(Iterator<Tuple2<K, V>> pairs) {
    pairs.forEachRemaining(
        pair -> {
          if (!table.add(pair._1(), pair._2())) {
            makeRoom();
          }
        });
    if (!table.settle()) {
      makeRoom();
    }
  }

  private void makeRoom() {
    boolean offloaded =
        aggregator.merge() instanceof Divisible<C> divisible
            && table.replaceDominant(combiner -> divisible.offload(combiner, task));
    hasOffloaded |= offloaded;
    if (!offloaded && level <= DEEPEST_LEVEL && table.size() > 1) {
      spill();
    }
  }

  /** The table, if it holds everything that was added. */
  @Nullable CombiningTable<K, V, C> wholeTable() {
    return spill == null ? table : null;
  }

  private SegmentStore spill() {
    if (spill == null) {
      spill = task.newSpill(BUCKETS);
    }
    SegmentWriter out = spill.newWriter();
    for (int number = 0; number < table.size(); number++) {
      K key = table.key(number);
      int bucket = bucket(key, level);
      if (aggregator.merge() instanceof Divisible<C> divisible) {
        divisible.divide(table.combiner(number), piece -> out.writePair(bucket, key, piece));
      } else {
        out.writePair(bucket, key, table.combiner(number));
      }
    }
    out.flush();
    table.release();
    table = new CombiningTable<>(aggregator, task);
    return spill;
  }

  /** A program may change a group's values and read them again, which works only on the heap. */
  private Iterator<Tuple2<K, C>> restoring(Iterator<Tuple2<K, C>> rows) {
    TaskMemory.Reservation memory = task.memory().newReservation();
    Divisible<C> divisible = (Divisible<C>) aggregator.merge();
    Iterator<Tuple2<K, C>> restored =
        new MappingIterator<>(
            rows,
            row -> {
              memory.release();
              return new Tuple2<>(row._1(), divisible.restore(row._2(), memory));
            });
    return Concatenation.followedBy(restored, memory::release);
  }

  Iterator<Tuple2<K, C>> results() {
    if (spill == null) {
      return hasOffloaded ? restoring(table.drain(task)) : table.drain(task);
    }
    SegmentStore buckets = spill();
    return eachBucket(
        buckets,
        bucket -> {
          Combination<K, C, C> merged = new Combination<>(aggregator.merging(), task, level + 1);
          merged.addAll(new StoredRecords<>(buckets, bucket, task));
          return merged.results();
        });
  }

  /** The rows of one bucket after another. Frees the buckets in the end. */
  static <R> Iterator<R> eachBucket(SegmentStore buckets, Concatenation.Parts<R> rows) {
    return Concatenation.followedBy(new Concatenation<>(BUCKETS, rows), buckets::free);
  }
}
