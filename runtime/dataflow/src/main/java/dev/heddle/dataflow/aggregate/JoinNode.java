package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/**
 * Joins two parents that are partitioned alike. One, the smaller if their sizes are known, is built
 * into a table and the other streams past it; if the table spills, both are grouped instead.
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
    int side = leftBytes >= 0 && leftBytes < parent(1).knownBytes(task) ? 0 : 1;
    JoinRows<K, L, R> rows = new JoinRows<>(kind, side);
    Combination<K, Object, Object> built = new Combination<>(OneOrGroup.aggregator(), task);
    built.addAll(this.<Tuple2<K, Object>>parent(side).iterator(partition, task));
    Node<Tuple2<K, Object>> streamed = parent(1 - side);
    Iterator<Tuple2<K, Object>> stream = streamed.iterator(partition, task);
    CombiningTable<K, Object, Object> table = built.wholeTable();
    if (table == null) {
      return byGrouping(built.results(), stream, rows, task);
    }
    JoinProbe<K, L, R> probe = new JoinProbe<>(table, stream, streamed.knownBytes(task) >= 0, rows);
    return new Concatenation<>(2, phase -> phase == 0 ? probe : probe.leftOver());
  }

  private Iterator<Tuple2<K, Tuple2<L, R>>> byGrouping(
      Iterator<Tuple2<K, Object>> built,
      Iterator<Tuple2<K, Object>> stream,
      JoinRows<K, L, R> rows,
      RunningTask task) {
    Cogrouping<K> both = new Cogrouping<>(2, task, 0);
    both.addAll(
        new FlatteningIterator<>(
            built,
            row ->
                new MappingIterator<>(
                    OneOrGroup.asGroup(row._2()).iterator(),
                    value -> new Tuple2<>(row._1(), value))));
    both.addAll(stream);
    return new FlatteningIterator<>(
        both.results(),
        row -> {
          Iterable<Object> builtValues = row._2().get(0);
          Iterator<Object> streamed = row._2().get(1).iterator();
          return streamed.hasNext()
              ? new FlatteningIterator<>(
                  streamed, value -> rows.ofStreamed(row._1(), builtValues.iterator(), value))
              : rows.ofUnmatchedBuilt(row._1(), builtValues);
        });
  }
}
