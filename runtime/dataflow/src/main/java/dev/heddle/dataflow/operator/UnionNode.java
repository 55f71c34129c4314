package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The parents' partitions, one after another. */
public final class UnionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** Each partition passes through every union above it, so deeper ones are made one. */
  private static final int DEEPEST_NESTING = 32;

  private final transient int nesting;

  /** For each parent, the number of partitions up to and including its own. */
  private int[] ends = {};

  private UnionNode(List<Node<?>> inputs, int nesting) {
    super(null, inputs.toArray(new Node<?>[0]));
    this.nesting = nesting;
  }

  /** If all inputs that have partitions share a partitioner, the result has it too. */
  public static <T> Node<T> of(List<Node<T>> inputs) {
    List<Node<?>> all = new ArrayList<>(inputs);
    Node<T> aligned = aligned(all);
    if (aligned != null) {
      return aligned;
    }
    int nesting = 1;
    for (Node<?> input : all) {
      nesting =
          input instanceof UnionNode<?> union ? Math.max(nesting, union.nesting + 1) : nesting;
    }
    return nesting > DEEPEST_NESTING
        ? new UnionNode<>(flatten(all), 1)
        : new UnionNode<>(all, nesting);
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

  /** A union that is cached stays, and a checkpointed one gives its checkpoint. */
  private static List<Node<?>> flatten(List<Node<?>> inputs) {
    List<Node<?>> flat = new ArrayList<>();
    Set<Node<?>> opened = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node<?>> remaining = new ArrayDeque<>(inputs);
    while (!remaining.isEmpty()) {
      Node<?> input = remaining.pop();
      if (input instanceof UnionNode && input.storageLevel() == null && opened.add(input)) {
        List<Node<?>> parents = input.parents();
        for (int index = parents.size() - 1; index >= 0; index--) {
          remaining.push(parents.get(index));
        }
      } else {
        flat.add(input);
      }
    }
    return flat;
  }

  @Override
  protected int countPartitions() {
    int count = 0;
    ends = new int[parentCount()];
    for (int index = 0; index < ends.length; index++) {
      count = Math.addExact(count, parent(index).partitionCount());
      ends[index] = count;
    }
    return count;
  }

  @Override
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    int owner = owner(partition);
    visitor.visit(parent(owner), partition - start(owner));
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    int owner = owner(partition);
    return this.<T>parent(owner).iterator(partition - start(owner), task);
  }

  private int start(int owner) {
    return owner == 0 ? 0 : ends[owner - 1];
  }

  /** The first parent that ends after the partition. */
  private int owner(int partition) {
    int low = 0;
    int high = ends.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends[middle] > partition) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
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
