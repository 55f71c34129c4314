package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The parents' partitions, one after another.
 *
 * <p>A loop can nest thousands of unions. Each plan therefore flattens the nested unions that are
 * neither cached nor checkpointed at that moment, and tells each task which branch it reads. The
 * parents are not serialized with the node, so that a task can be sent only its own branch.
 */
public final class UnionNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  public UnionNode(List<Node<T>> parents) {
    super(null, parents.toArray(new Node<?>[0]));
    detachParents();
  }

  @Override
  protected int countPartitions() {
    int count = 0;
    for (Node<?> parent : parents()) {
      count = Math.addExact(count, parent.partitionCount());
    }
    return count;
  }

  @Override
  public boolean sharesParentSplits() {
    return false;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
    int[] nodeAndPartition = receivedSplit(partition, task);
    Node<T> branch = Unchecked.cast(Objects.requireNonNull(task.nodes().get(nodeAndPartition[0])));
    return branch.iterator(nodeAndPartition[1], task);
  }

  /** The nodes that one plan reads in place of this one. */
  static final class Branches {
    private final NavigableMap<Integer, Node<?>> byFirstPartition = new TreeMap<>();

    Branches(Node<?> whole) {
      Deque<Node<?>> remaining = new ArrayDeque<>(whole.parents());
      int start = 0;
      while (!remaining.isEmpty()) {
        Node<?> node = remaining.pop();
        if (node.partitionCount() == 0) {
          continue;
        }
        if (node instanceof UnionNode && node.storageLevel() == null && !node.isReplaced()) {
          List<Node<?>> parents = node.parents();
          for (int index = parents.size() - 1; index >= 0; index--) {
            remaining.push(parents.get(index));
          }
        } else {
          byFirstPartition.put(start, node);
          start += node.partitionCount();
        }
      }
    }

    /** Visits the branch's partition, and gives the task's split: the branch's id and partition. */
    int[] visit(int partition, PartitionVisitor visitor) {
      Map.Entry<Integer, Node<?>> branch =
          Objects.requireNonNull(byFirstPartition.floorEntry(partition));
      int within = partition - branch.getKey();
      visitor.visit(branch.getValue(), within);
      return new int[] {branch.getValue().id(), within};
    }
  }
}
