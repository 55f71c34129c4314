package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.AppendingNode;
import dev.heddle.dataflow.lineage.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The parents' partitions, one after another. */
public final class UnionNode<T> extends AppendingNode<T> {
  private static final long serialVersionUID = 1L;

  private UnionNode(Node<?>... inputs) {
    super(inputs);
  }

  static <T> Node<T> ofUnplaced(Node<T> first, Node<T> second) {
    return new UnionNode<>(first, second);
  }

  /** If all inputs that have partitions share a partitioner, the result has it too. */
  public static <T> Node<T> of(List<Node<T>> inputs) {
    List<Node<?>> all = new ArrayList<>(inputs);
    Node<T> aligned = aligned(all);
    return aligned == null ? new UnionNode<>(all.toArray(new Node<?>[0])) : aligned;
  }

  private static <T> @Nullable Node<T> aligned(List<Node<?>> inputs) {
    Partitioner shared = null;
    for (Node<?> input : inputs) {
      shared =
          shared == null && input.partitioner() != null && input.partitionCount() > 0
              ? input.partitioner()
              : shared;
    }
    if (shared == null) {
      return null;
    }
    List<Node<?>> placed = new ArrayList<>();
    for (Node<?> input : inputs) {
      if (shared.equals(input.partitioner())) {
        placed.add(input);
      } else if (input.partitionCount() > 0) {
        return null;
      }
    }
    return new Aligned<>(shared, placed.toArray(new Node<?>[0]));
  }

  /** Each partition is the same partition of every parent. */
  private static final class Aligned<T> extends Node<T> {
    private static final long serialVersionUID = 1L;

    Aligned(Partitioner partitioner, Node<?>[] inputs) {
      super(partitioner, inputs);
    }

    @Override
    protected Iterator<T> compute(int partition, RunningTask task) {
      return new Concatenation<>(
          parentCount(), index -> this.<T>parent(index).iterator(partition, task));
    }
  }
}
