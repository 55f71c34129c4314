package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.PartitionId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what the tasks of one plan read within their stage. Not thread-safe. */
public final class Reads {
  /** Is told of each partition of each node that a task reads. */
  public interface Visitor {
    void visit(Node<?> node, int partition, @Nullable Object split, List<String> hosts);
  }

  private final Node<?> last;
  private final Map<Node<?>, UnionNode.Branches> branches = new HashMap<>();

  public Reads(Node<?> last) {
    this.last = last;
  }

  /** Visits every partition that is read to compute the given one, nearest first. */
  public void visit(int partition, Visitor visitor) {
    Found found = new Found();
    found.visit(last, partition);
    for (int next = 0; next < found.nodes.size(); next++) {
      Node<?> node = found.nodes.get(next);
      int read = found.partitions.get(next);
      if (node.isReplaced()) {
        visitor.visit(node, read, null, List.of());
        found.visit(node.parent(0), read);
      } else if (node instanceof UnionNode) {
        int[] split = branches.computeIfAbsent(node, UnionNode.Branches::new).visit(read, found);
        visitor.visit(node, read, split, List.of());
      } else {
        visitor.visit(node, read, node.split(read, found), node.preferredHosts(read));
        node.visitParentPartitions(read, found);
      }
    }
  }

  private static final class Found implements Node.PartitionVisitor {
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
