package dev.heddle.api.context;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Reads;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partition;
import org.jspecify.annotations.Nullable;

/** A partition of a dataset. Sent to a task, it takes along what its sources need. */
public final class NodePartition implements Partition {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Node<?> node;
  private final int index;
  private final List<Object> splits = new ArrayList<>();

  public NodePartition(@Nullable Node<?> node, int index) {
    this.node = node;
    this.index = index;
  }

  @Override
  public int index() {
    return index;
  }

  /** Computes it within another dataset's task, from the nodes of its stage, parents first. */
  public <T> Iterator<T> open(Node<?>[] stage, RunningTask task) {
    try {
      task.splits().addAll(splits);
      return PulledIterator.of(Lineage.<T>receive(stage, task).iterator(index, task));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  private Object writeReplace() {
    if (node == null) {
      return this;
    }
    NodePartition sent = new NodePartition(null, index);
    new Reads(node)
        .visit(
            index,
            (source, partition, split, hosts) -> {
              if (split != null) {
                Collections.addAll(sent.splits, source.id(), partition, split);
              }
            });
    return sent;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodePartition partition
        && partition.node == node
        && partition.index == index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
