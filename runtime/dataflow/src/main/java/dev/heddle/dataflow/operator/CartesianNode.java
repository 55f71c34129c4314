package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.SourceIterator;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.memory.Immutables;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Every record of one parent with every record of the other. */
public final class CartesianNode<T, U> extends Node<Tuple2<T, U>> {
  private static final long serialVersionUID = 1L;

  private static final long MOST_KEPT_BYTES = 16 << 20;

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
    RightSide rights = new RightSide(partition % width(), task);
    return new FlatteningIterator<>(
        this.<T>parent(0).iterator(partition / width(), task),
        left -> new MappingIterator<>(rights.open(), right -> new Tuple2<>(left, right)));
  }

  /** Computed again for each record on the left, unless it proves small and immutable. */
  private final class RightSide {
    private final int partition;
    private final RunningTask task;
    private @Nullable List<U> kept = new ArrayList<>();
    private long keptBytes;
    private boolean opened;

    RightSide(int partition, RunningTask task) {
      this.partition = partition;
      this.task = task;
    }

    Iterator<U> open() throws Exception {
      if (opened && kept != null) {
        return new SourceIterator<>(kept, task);
      }
      opened = true;
      return new MappingIterator<>(
          CartesianNode.this.<U>parent(1).iterator(partition, task), this::keep);
    }

    private U keep(U record) {
      if (kept != null) {
        long weight = Immutables.weight(record);
        keptBytes += weight;
        kept.add(record);
        kept = weight < 0 || keptBytes > MOST_KEPT_BYTES ? null : kept;
      }
      return record;
    }
  }
}
