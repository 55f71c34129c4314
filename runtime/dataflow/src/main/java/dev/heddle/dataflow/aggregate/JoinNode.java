package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Joins two parents that are partitioned alike, building the smaller if their sizes are known. */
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
    HashJoin<K, L, R> join = new HashJoin<>(kind, built, task);
    join.build(this.<Tuple2<K, Object>>parent(built).iterator(partition, task));
    Node<Tuple2<K, Object>> streamed = parent(1 - built);
    return join.rows(streamed.iterator(partition, task), streamed.knownBytes(task) >= 0);
  }
}
