package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import scala.Tuple2;

/** Pairs every left record with every right one, recomputing the right side for each. */
public final class CartesianNode<T, U> extends Node<Tuple2<T, U>> {
  private static final long serialVersionUID = 1L;

  public CartesianNode(Node<T> left, Node<U> right) {
    super(null, left, right);
  }

  private int width() {
    return parent(1).partitionCount();
  }

  @Override
  protected int countPartitions() {
    return Math.multiplyExact(parent(0).partitionCount(), width());
  }

  @Override
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    visitor.visit(parent(0), partition / width());
    visitor.visit(parent(1), partition % width());
  }

  @Override
  protected Iterator<Tuple2<T, U>> compute(int partition, RunningTask task) throws Exception {
    Node<U> rights = parent(1);
    return new FlatteningIterator<>(
        this.<T>parent(0).iterator(partition / width(), task),
        left ->
            new MappingIterator<>(
                rights.iterator(partition % width(), task), right -> new Tuple2<>(left, right)));
  }
}
