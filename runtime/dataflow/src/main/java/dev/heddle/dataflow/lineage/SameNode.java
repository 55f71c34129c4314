package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import java.util.Iterator;

/** The parent's records, as a dataset of their own. */
public class SameNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  public SameNode(Node<T> parent) {
    super(parent.partitioner(), parent);
  }

  @Override
  protected final Iterator<T> compute(int partition, RunningTask task) throws Exception {
    return this.<T>parent(0).iterator(partition, task);
  }
}
