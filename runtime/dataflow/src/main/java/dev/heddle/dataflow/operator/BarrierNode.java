package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;

/** The parent's records, in a stage whose tasks all start together and are retried together. */
public final class BarrierNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  public BarrierNode(Node<T> parent) {
    super(parent.partitioner(), parent);
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    return this.<T>parent(0).iterator(partition, task);
  }
}
