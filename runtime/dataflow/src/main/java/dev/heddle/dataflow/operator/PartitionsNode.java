package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;

/** Each partition as a function of the parent's partition and its number. */
public final class PartitionsNode<T, R> extends Node<R> {
  private static final long serialVersionUID = 1L;
  private final Function2<Integer, Iterator<T>, Iterator<R>> function;

  public PartitionsNode(
      Node<T> parent,
      Function2<Integer, Iterator<T>, Iterator<R>> function,
      boolean keepsPartitioner) {
    super(keepsPartitioner ? parent.partitioner() : null, parent);
    this.function = function;
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    Iterator<T> records = PulledIterator.of(this.<T>parent(0).iterator(partition, task));
    return PulledIterator.of(function.call(partition, records));
  }
}
