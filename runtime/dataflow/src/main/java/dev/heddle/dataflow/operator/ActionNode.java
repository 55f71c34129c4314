package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Collections;
import java.util.Iterator;

/** One record for each partition: the result of an action on the parent's partition. */
public final class ActionNode<T, R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final PartitionAction<T, R> action;

  public ActionNode(Node<T> parent, PartitionAction<T, R> action) {
    super(null, parent);
    this.action = action;
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    return Collections.singleton(action.apply(this.<T>parent(0).iterator(partition, task), task))
        .iterator();
  }
}
