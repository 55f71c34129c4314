package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.FilteringIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.RecordWiseNode;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function;

/** The parent's records that pass a test. */
public final class FilterNode<T> extends RecordWiseNode<T, T, Function<T, Boolean>> {
  private static final long serialVersionUID = 1L;

  public FilterNode(Node<T> parent, Function<T, Boolean> test) {
    super(parent, parent.partitioner(), test);
  }

  @Override
  public Node<T> over(Node<T> parent) {
    return new FilterNode<>(parent, function());
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    return new FilteringIterator<>(this.<T>parent(0).iterator(partition, task), function());
  }
}
