package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The parents' partitions, one after another. */
public final class UnionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** Each partition passes through every union above it, so deeper ones are made one. */
  private static final int DEEPEST_NESTING = 32;

  /** With more parents than this, a task is sent only the one that it reads. */
  private static final int WIDEST_SENT = 16;

  /** What a task reads: a partition of a parent, and that parent's lineage if it is detached. */
  private record Branch(int parent, int partition, byte @Nullable [] nodes)
      implements Serializable {}

  private final transient @Nullable Codec closures;
  private final transient int nesting;

  /** For each parent, the number of partitions up to and including its own. */
  private transient int[] ends = {};

  private UnionNode(List<Node<?>> inputs, int nesting, @Nullable Codec closures) {
    super(null, inputs.toArray(new Node<?>[0]));
    this.nesting = nesting;
    this.closures = inputs.size() > WIDEST_SENT ? closures : null;
    if (this.closures != null) {
      detachParents();
    }
  }

  static <T> Node<T> ofUnplaced(Node<T> first, Node<T> second) {
    return new UnionNode<>(List.of(first, second), 1, null);
  }

  /**
   * If all inputs that have partitions share a partitioner, the result has it too.
   *
   * @param pinned whether an earlier union must stay in the lineage
   */
  public static <T> Node<T> of(List<Node<T>> inputs, Codec closures, Predicate<Node<?>> pinned) {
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
        ? new UnionNode<>(flatten(all, pinned), 1, closures)
        : new UnionNode<>(all, nesting, closures);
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

  /** A union that is cached stays, and so does one that has been met before. */
  private static List<Node<?>> flatten(List<Node<?>> inputs, Predicate<Node<?>> pinned) {
    List<Node<?>> flat = new ArrayList<>();
    Set<Node<?>> opened = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node<?>> remaining = new ArrayDeque<>(inputs);
    while (!remaining.isEmpty()) {
      Node<?> input = remaining.pop();
      if (input instanceof UnionNode
          && input.storageLevel() == null
          && !pinned.test(input)
          && opened.add(input)) {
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
  protected Object split(int partition) {
    int owner = owner(partition);
    return new Branch(
        owner,
        partition - start(owner),
        closures == null ? null : closures.encode(Lineage.toSend(parent(owner))));
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    Branch branch = receivedSplit(partition, task);
    if (branch.nodes() == null) {
      return this.<T>parent(branch.parent()).iterator(branch.partition(), task);
    }
    Node<T>[] nodes = task.services().closures().decode(branch.nodes());
    return nodes[nodes.length - 1].iterator(branch.partition(), task);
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
