package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.FilteringIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function;

/** The parent's records that pass a test. */
public final class FilterNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private final Function<T, Boolean> test;

  public FilterNode(Node<T> parent, Function<T, Boolean> test) {
    super(parent.partitioner(), parent);
    this.test = test;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    return new FilteringIterator<>(this.<T>parent(0).iterator(partition, task), test);
  }
}
