package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.Optional;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Joins two parents that are partitioned alike. The smaller is built into a table and the other
 * streams past it; if the table spills, both are grouped instead.
 */
final class JoinNode<K, L, R> extends Node<Tuple2<K, Tuple2<L, R>>> {
  private static final long serialVersionUID = 1L;
  private final JoinKind kind;

  JoinNode(Partitioner partitioner, Node<?> left, Node<?> right, JoinKind kind) {
    super(partitioner, left, right);
    this.kind = kind;
  }

  @Override
  protected Iterator<Tuple2<K, Tuple2<L, R>>> compute(int partition, RunningTask task)
      throws Exception {
    long leftBytes = parent(0).knownBytes(task);
    int built = leftBytes >= 0 && leftBytes < parent(1).knownBytes(task) ? 0 : 1;
    int streamed = 1 - built;
    Cogrouping<K> cogrouping = new Cogrouping<>(2, task);
    cogrouping.addAll(built, this.<Tuple2<K, Object>>parent(built).iterator(partition, task));
    Iterator<Tuple2<K, Object>> stream =
        this.<Tuple2<K, Object>>parent(streamed).iterator(partition, task);
    CombiningTable<K, Object, Group<Object>[]> table = cogrouping.groups().wholeTable();
    if (table == null) {
      cogrouping.addAll(streamed, stream);
      return new FlatteningIterator<>(
          cogrouping.groups().results(), row -> rows(row._1(), row._2()[0], row._2()[1]));
    }
    BitSet matched = new BitSet();
    return new Concatenation<>(
        2,
        phase ->
            phase == 0
                ? new FlatteningIterator<>(stream, pair -> probe(pair, streamed, table, matched))
                : unmatched(table, matched, built));
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> probe(
      Tuple2<K, Object> pair,
      int streamed,
      CombiningTable<K, Object, Group<Object>[]> table,
      BitSet matched) {
    int number = table.find(pair._1());
    List<Object> found = null;
    if (number >= 0) {
      found = table.combiner(number)[1 - streamed];
      if (kind.keepsUnmatched(1 - streamed)) {
        matched.set(number);
      }
    }
    List<Object> own = Collections.singletonList(pair._2());
    return streamed == 0 ? rows(pair._1(), own, found) : rows(pair._1(), found, own);
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> unmatched(
      CombiningTable<K, Object, Group<Object>[]> table, BitSet matched, int built) {
    table.release();
    return new Concatenation<>(
        kind.keepsUnmatched(built) ? table.size() : 0,
        number ->
            matched.get(number)
                ? Collections.emptyIterator()
                : rows(table.key(number), table.combiner(number)[0], table.combiner(number)[1]));
  }

  /** The rows of one key. A side that lacks the key is null. */
  private Iterator<Tuple2<K, Tuple2<L, R>>> rows(
      K key, @Nullable List<Object> left, @Nullable List<Object> right) {
    if ((right == null && !kind.keepsUnmatched(0)) || (left == null && !kind.keepsUnmatched(1))) {
      return Collections.emptyIterator();
    }
    return new Iterator<>() {
      private final int leftSize = left == null ? 1 : left.size();
      private final int rightSize = right == null ? 1 : right.size();
      private int leftIndex;
      private int rightIndex;

      @Override
      public boolean hasNext() {
        return leftIndex < leftSize;
      }

      @Override
      public Tuple2<K, Tuple2<L, R>> next() {
        L leftValue =
            Unchecked.cast(left == null ? Optional.empty() : kind.present(0, left.get(leftIndex)));
        R rightValue =
            Unchecked.cast(
                right == null ? Optional.empty() : kind.present(1, right.get(rightIndex)));
        if (++rightIndex == rightSize) {
          rightIndex = 0;
          leftIndex++;
        }
        return new Tuple2<>(key, new Tuple2<>(leftValue, rightValue));
      }
    };
  }
}
