package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.UnionNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;

/** A union of datasets that share a partitioner: each partition is that of every parent in turn. */
public final class AlignedUnionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  private AlignedUnionNode(Partitioner partitioner, Node<?>[] inputs) {
    super(partitioner, inputs);
  }

  /** Gives a plain union unless all inputs that have partitions share a partitioner. */
  public static <T> Node<T> ifPossible(List<Node<T>> inputs) {
    Partitioner shared = null;
    for (Node<T> input : inputs) {
      if (shared == null && input.partitioner() != null && input.partitionCount() > 0) {
        shared = input.partitioner();
      }
    }
    if (shared == null) {
      return new UnionNode<>(inputs);
    }
    List<Node<T>> placed = new ArrayList<>();
    for (Node<T> input : inputs) {
      if (shared.equals(input.partitioner())) {
        placed.add(input);
      } else if (input.partitionCount() > 0) {
        return new UnionNode<>(inputs);
      }
    }
    return new AlignedUnionNode<>(shared, placed.toArray(new Node<?>[0]));
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    return new Concatenation<>(
        parentCount(), index -> this.<T>parent(index).iterator(partition, task));
  }
}
