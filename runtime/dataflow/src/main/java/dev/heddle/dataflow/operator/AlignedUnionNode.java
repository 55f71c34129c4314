package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;

/** A union of datasets that share a partitioner. Partition n joins partition n of every parent. */
public final class AlignedUnionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  public AlignedUnionNode(Node<?>... parents) {
    super(parents[0].partitioner(), parents);
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    return new Concatenation<>(
        parentCount(), index -> this.<T>parent(index).iterator(partition, task));
  }
}
