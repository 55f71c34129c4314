package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import java.util.Iterator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** One combiner for each key, from parents in which equal keys are in the same partition. */
public final class CombineNode<K, V, C> extends Node<Tuple2<K, C>> {
  private static final long serialVersionUID = 1L;

  private final Partitioner placement;
  private final Aggregator<V, C> aggregator;

  public CombineNode(Partitioner placement, Aggregator<V, C> aggregator, Node<?>... parents) {
    super(placement, parents);
    this.placement = placement;
    this.aggregator = aggregator;
  }

  /** Combines pairs that a task has at hand, without checking their keys' partition. */
  public static <K, V, C> Iterator<Tuple2<K, C>> combine(
      Iterator<Tuple2<K, V>> pairs, Aggregator<V, C> aggregator, RunningTask task) {
    Combination<K, V, C> combination =
        new Combination<>(aggregator, new PlacementCheck(new HashPartitioner(1), 0, task), task);
    combination.addAll(pairs);
    return combination.results();
  }

  @Override
  protected Iterator<Tuple2<K, C>> compute(int partition, RunningTask task) throws Exception {
    PlacementCheck check = new PlacementCheck(placement, partition, task);
    Combination<K, V, C> combination = new Combination<>(aggregator, check, task);
    for (int input = 0; input < parentCount(); input++) {
      combination.addAll(this.<Tuple2<K, V>>parent(input).iterator(partition, task));
    }
    Iterator<Tuple2<K, C>> results = combination.results();
    check.confirm();
    return results;
  }
}
