package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.types.language.Unchecked;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.Optional;
import scala.Tuple2;

/**
 * One partition of a join. One side is built into a table and the other streams past it; if the
 * table spills, both sides are grouped instead.
 */
final class HashJoin<K, L, R> {
  private final JoinKind kind;
  private final int built;
  private final RunningTask task;
  private final Combination<K, Object, Group<Object>> groups;
  private final BitSet matched = new BitSet();

  /** Side 0 is the left. */
  HashJoin(JoinKind kind, int built, RunningTask task) {
    this.kind = kind;
    this.built = built;
    this.task = task;
    this.groups = new Combination<>(Group.aggregator(), task);
  }

  void build(Iterator<Tuple2<K, Object>> pairs) {
    groups.addAll(pairs);
  }

  /** Reads ahead in the stream only if it is {@code stored}, so that no program can tell. */
  Iterator<Tuple2<K, Tuple2<L, R>>> rows(Iterator<Tuple2<K, Object>> stream, boolean stored) {
    CombiningTable<K, Object, Group<Object>> table = groups.wholeTable();
    if (table == null) {
      return rowsByGrouping(stream);
    }
    Iterator<Tuple2<K, Object>> probes =
        stored && table.size() >= PairBatch.WORTHWHILE_KEYS ? prefetching(stream, table) : stream;
    return new Concatenation<>(
        2,
        phase ->
            phase == 0
                ? new FlatteningIterator<>(probes, pair -> probe(table, pair))
                : leftOver(table));
  }

  private Iterator<Tuple2<K, Object>> prefetching(
      Iterator<Tuple2<K, Object>> stream, CombiningTable<K, Object, ?> table) {
    return new Iterator<>() {
      private final PairBatch<K, Object> batch = new PairBatch<>();
      private int next;

      @Override
      public boolean hasNext() {
        return next < batch.size || refill();
      }

      private boolean refill() {
        next = 0;
        batch.size = 0;
        for (boolean room = true; room && stream.hasNext(); ) {
          Tuple2<K, Object> pair = stream.next();
          room = batch.add(pair._1(), pair._2());
        }
        table.prefetch(batch);
        return batch.size > 0;
      }

      @Override
      public Tuple2<K, Object> next() {
        return new Tuple2<>(batch.key(next), batch.value(next++));
      }
    };
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> probe(
      CombiningTable<K, Object, Group<Object>> table, Tuple2<K, Object> pair) {
    int number = table.find(pair._1());
    if (number < 0) {
      return match(pair._1(), pair._2(), Collections.emptyIterator());
    }
    if (kind.keepsUnmatched(built)) {
      matched.set(number);
    }
    return match(pair._1(), pair._2(), table.combiner(number).iterator());
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> leftOver(
      CombiningTable<K, Object, Group<Object>> table) {
    table.release();
    return new Concatenation<>(
        kind.keepsUnmatched(built) ? table.size() : 0,
        number ->
            matched.get(number)
                ? Collections.emptyIterator()
                : unmatched(table.key(number), table.combiner(number)));
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> rowsByGrouping(Iterator<Tuple2<K, Object>> stream) {
    Cogrouping<K> both = new Cogrouping<>(2, task);
    both.addAll(
        new FlatteningIterator<>(
            groups.results(),
            row ->
                new MappingIterator<>(
                    row._2().iterator(), value -> new Tuple2<>(row._1(), value))));
    both.addAll(stream);
    return new FlatteningIterator<>(
        both.results(),
        row -> {
          Iterable<Object> builtValues = row._2().get(0);
          Iterator<Object> streamed = row._2().get(1).iterator();
          return streamed.hasNext()
              ? new FlatteningIterator<>(
                  streamed, value -> match(row._1(), value, builtValues.iterator()))
              : unmatched(row._1(), builtValues);
        });
  }

  /** The rows of one streamed value. */
  private Iterator<Tuple2<K, Tuple2<L, R>>> match(
      K key, Object value, Iterator<Object> builtValues) {
    Object streamed = kind.present(1 - built, value);
    if (builtValues.hasNext()) {
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return builtValues.hasNext();
        }

        @Override
        public Tuple2<K, Tuple2<L, R>> next() {
          return row(key, kind.present(built, builtValues.next()), streamed);
        }
      };
    }
    return kind.keepsUnmatched(1 - built)
        ? List.of(row(key, Optional.empty(), streamed)).iterator()
        : Collections.emptyIterator();
  }

  /** The rows of built values that no streamed value met. */
  private Iterator<Tuple2<K, Tuple2<L, R>>> unmatched(K key, Iterable<Object> builtValues) {
    return kind.keepsUnmatched(built)
        ? new MappingIterator<>(
            builtValues.iterator(), value -> row(key, kind.present(built, value), Optional.empty()))
        : Collections.emptyIterator();
  }

  private Tuple2<K, Tuple2<L, R>> row(K key, Object builtValue, Object streamed) {
    Tuple2<L, R> values =
        Unchecked.cast(
            built == 0 ? new Tuple2<>(builtValue, streamed) : new Tuple2<>(streamed, builtValue));
    return new Tuple2<>(key, values);
  }
}
