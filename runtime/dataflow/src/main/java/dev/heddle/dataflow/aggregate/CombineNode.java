package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import scala.Tuple2;

/** One combiner a key, from a parent in which equal keys are in the same partition. */
final class CombineNode<K, V, C> extends Node<Tuple2<K, C>> {
  private static final long serialVersionUID = 1L;
  private final Aggregator<V, C> aggregator;

  CombineNode(Node<Tuple2<K, V>> parent, Aggregator<V, C> aggregator) {
    super(parent.partitioner(), parent);
    this.aggregator = aggregator;
  }

  @Override
  protected Iterator<Tuple2<K, C>> compute(int partition, RunningTask task) throws Exception {
    Combination<K, V, C> combination = new Combination<>(aggregator, task);
    combination.addAll(this.<Tuple2<K, V>>parent(0).iterator(partition, task));
    return combination.results();
  }
}
