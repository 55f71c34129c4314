package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The records of a shuffle, in the order of their map partitions. */
public final class ShuffledNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** Not the shuffle itself, which a checkpoint of this node must be able to free. */
  private final int shuffleId;

  public ShuffledNode(Shuffle shuffle, @Nullable Partitioner partitioner) {
    super(partitioner, shuffle);
    this.shuffleId = shuffle.id();
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    return new ShuffleReader<>(new SegmentMerge(shuffleId, partition, task), task);
  }
}
