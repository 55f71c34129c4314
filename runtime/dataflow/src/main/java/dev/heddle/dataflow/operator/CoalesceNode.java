package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;

/** Fewer partitions, each a run of the parent's. */
public final class CoalesceNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private final int first;
  private final int mostInputs;
  private final int mostOutputs;

  private CoalesceNode(Node<T> parent, int first, int mostInputs, int mostOutputs) {
    super(null, parent);
    this.first = first;
    this.mostInputs = mostInputs;
    this.mostOutputs = mostOutputs;
  }

  public static <T> Node<T> into(Node<T> parent, int partitions) {
    return new CoalesceNode<>(parent, 0, Integer.MAX_VALUE, partitions);
  }

  /** Only the partitions from {@code first} to {@code last}, inclusive. */
  public static <T> Node<T> select(Node<T> parent, int first, int last) {
    return new CoalesceNode<>(parent, first, last - first + 1, Integer.MAX_VALUE);
  }

  private int inputs() {
    return Math.min(mostInputs, parent(0).partitionCount());
  }

  private int start(int partition) {
    return first + CollectionNode.sliceStart(partition, partitionCount(), inputs());
  }

  @Override
  protected int countPartitions() {
    return Math.min(mostOutputs, inputs());
  }

  @Override
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    for (int input = start(partition); input < start(partition + 1); input++) {
      visitor.visit(parent(0), input);
    }
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    int start = start(partition);
    return new Concatenation<>(
        start(partition + 1) - start, offset -> this.<T>parent(0).iterator(start + offset, task));
  }

  @Override
  public boolean sharesParentSplits() {
    return false;
  }
}
