package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.aggregate.table.Buckets;
import dev.heddle.dataflow.aggregate.table.KeyIndex;
import dev.heddle.dataflow.aggregate.table.OrderedRecords;
import dev.heddle.dataflow.aggregate.table.Runs;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Combines any number of pairs by key, and gives the keys in the order in which they first came.
 * When the table is full its entries are numbered in that order, and spilled into buckets. In the
 * end each bucket is combined in the same way, and the results are merged by each key's lowest
 * number.
 */
final class Combination<K, V, C> {
  private final Aggregator<V, C> aggregator;
  private final Consumer<Object> newKeys;
  private final RunningTask task;

  /** The depth of spilling. Above 0, each combiner is held as a pair of its number and itself. */
  private final int level;

  private CombiningTable<K, V, C> table;
  private @Nullable Buckets buckets;
  private long spilledEntries;

  Combination(Aggregator<V, C> aggregator, PlacementCheck check, RunningTask task) {
    this(aggregator, check::meet, task, 0);
  }

  private Combination(
      Aggregator<V, C> aggregator, Consumer<Object> newKeys, RunningTask task, int level) {
    this.aggregator = aggregator;
    this.newKeys = newKeys;
    this.task = task;
    this.level = level;
    this.table = CombiningTable.withinShare(aggregator, newKeys, task);
  }

  void addAll(Iterator<Tuple2<K, V>> pairs) {
    boolean stored = RecordView.isStored(pairs);
    pairs.forEachRemaining(pair -> add(pair._1(), pair._2(), stored));
  }

  private void add(K key, V value, boolean stored) {
    if (!table.add(key, value, stored) && level <= Buckets.DEEPEST_LEVEL && table.size() > 1) {
      spill();
    }
  }

  Iterator<Tuple2<K, C>> results() {
    table.settle();
    if (buckets == null) {
      return table.drain(task);
    }
    OrderedRecords merged = finish();
    return new Iterator<>() {
      private long order = merged.advance();

      @Override
      public boolean hasNext() {
        return order != OrderedRecords.END;
      }

      @Override
      public Tuple2<K, C> next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        Tuple2<K, C> row = Unchecked.cast(merged.record().whole());
        order = merged.advance();
        return row;
      }
    };
  }

  private Buckets spill() {
    table.settle();
    Buckets target = buckets == null ? new Buckets(task, level) : buckets;
    Entries entries = new Entries();
    for (long order = entries.advance(); order != OrderedRecords.END; order = entries.advance()) {
      target.add(KeyIndex.hash(entries.key), order, entries.record());
    }
    spilledEntries += table.size();
    table = CombiningTable.withinShare(aggregator, newKeys, task);
    buckets = target;
    return target;
  }

  private OrderedRecords finish() {
    table.settle();
    if (buckets == null) {
      return new Entries();
    }
    Runs runs = new Runs(task);
    spill().solveInto(runs, this::combineBucket);
    return runs.merged();
  }

  private OrderedRecords combineBucket(OrderedRecords bucket) {
    Aggregator<Object, Object> numbered =
        Unchecked.cast(level == 0 ? numbering(aggregator.merge()) : aggregator);
    Combination<K, Object, Object> inner = new Combination<>(numbered, key -> {}, task, level + 1);
    for (long order = bucket.advance(); order != OrderedRecords.END; order = bucket.advance()) {
      Tuple2<K, Object> entry = Unchecked.cast(bucket.record().whole());
      inner.add(entry._1(), new Tuple2<>(order, entry._2()), true);
    }
    return inner.finish();
  }

  private static <C> Aggregator<Tuple2<Long, C>, Tuple2<Long, C>> numbering(
      Function2<C, C, C> merge) {
    return Aggregator.merging(
        (first, later) -> new Tuple2<>(first._1(), merge.call(first._2(), later._2())));
  }

  /** The table's entries, each with its number as its order. Releases the table after the last. */
  private final class Entries implements OrderedRecords {
    private final RecordView record = new RecordView();
    private int next;
    @Nullable Object key;

    @Override
    public long advance() {
      if (next == table.size()) {
        table.release();
        return END;
      }
      key = table.key(next);
      C combiner = table.combiner(next);
      Tuple2<Long, ?> numbered =
          level == 0 ? new Tuple2<>(spilledEntries + next, combiner) : Unchecked.cast(combiner);
      next++;
      record.hold(new Tuple2<>(key, numbered._2()), 0);
      return numbered._1();
    }

    @Override
    public RecordView record() {
      return record;
    }
  }
}
