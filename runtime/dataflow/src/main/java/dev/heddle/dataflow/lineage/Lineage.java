package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.PartitionId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks lineage with loops, since it may be thousands of nodes deep. */
public final class Lineage {
  /** Told each partition of each node that a task reads. */
  public interface ReadVisitor {
    void visit(Node<?> node, int partition, @Nullable Object split, List<String> hosts);
  }

  private Lineage() {}

  /** The node and those ancestors within its stage that pass the test, each after its parents. */
  public static List<Node<?>> parentsFirst(Node<?> last, Predicate<Node<?>> included) {
    return parentsFirst(last, included, Node::parents);
  }

  /** What a task needs of the node's stage, in an order in which serializing never descends. */
  public static Node<?>[] toSend(Node<?> last) {
    return parentsFirst(last, node -> true, Node::attachedParents).toArray(new Node<?>[0]);
  }

  private static List<Node<?>> parentsFirst(
      Node<?> last, Predicate<Node<?>> included, Function<Node<?>, List<Node<?>>> parents) {
    List<Node<?>> order = new ArrayList<>();
    Set<Node<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
    Deque<Node<?>> path = new ArrayDeque<>();
    Deque<Iterator<Node<?>>> unvisited = new ArrayDeque<>();
    path.push(last);
    unvisited.push(parents.apply(last).iterator());
    while (!path.isEmpty()) {
      if (unvisited.element().hasNext()) {
        Node<?> parent = unvisited.element().next();
        if (included.test(parent) && seen.add(parent)) {
          path.push(parent);
          unvisited.push(parents.apply(parent).iterator());
        }
      } else {
        unvisited.pop();
        order.add(path.pop());
      }
    }
    return order;
  }

  /** Visits all that computing one partition reads within its stage, nearest first. */
  public static void visitReads(Node<?> last, int partition, ReadVisitor visitor) {
    Reads reads = new Reads();
    reads.visit(last, partition);
    for (int next = 0; next < reads.nodes.size(); next++) {
      Node<?> node = reads.nodes.get(next);
      int read = reads.partitions.get(next);
      if (node.isReplaced()) {
        visitor.visit(node, read, null, List.of());
        reads.visit(node.parent(0), read);
      } else {
        visitor.visit(node, read, node.split(read), node.preferredHosts(read));
        node.visitParentPartitions(read, reads);
      }
    }
  }

  private static final class Reads implements Node.PartitionVisitor {
    final List<Node<?>> nodes = new ArrayList<>();
    final List<Integer> partitions = new ArrayList<>();
    private final Set<PartitionId> seen = new HashSet<>();

    @Override
    public void visit(Node<?> node, int partition) {
      if (seen.add(new PartitionId(node.id(), partition))) {
        nodes.add(node);
        partitions.add(partition);
      }
    }
  }
}
