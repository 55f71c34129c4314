package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The records of a shuffle, as they arrive. */
public final class ShuffledNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;
  private final Shuffle shuffle;
  private final @Nullable HashPartitioner checkedPlacement;

  /** If {@code forGrouping}, the records are pairs, and keys that could not group are refused. */
  public ShuffledNode(Shuffle shuffle, @Nullable Partitioner partitioner, boolean forGrouping) {
    super(partitioner, shuffle);
    this.shuffle = shuffle;
    this.checkedPlacement =
        forGrouping && partitioner != null && partitioner.getClass() == HashPartitioner.class
            ? (HashPartitioner) partitioner
            : null;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    Iterator<T> records = new ShuffleReader<>(shuffle, partition, task);
    return checkedPlacement == null
        ? records
        : new PlacementCheck<>(records, checkedPlacement, partition);
  }

  @Override
  public long knownBytes(RunningTask task) {
    return parentCount() == 0 ? task.mapOutputs(shuffle.id()).bytes() : -1;
  }

  /** Fails on a key whose hash code changed on the way: its equals would be scattered. */
  private record PlacementCheck<T>(Iterator<T> records, HashPartitioner placement, int partition)
      implements Iterator<T> {
    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public T next() {
      T record = records.next();
      Object key = ((Tuple2<?, ?>) record)._1();
      if (key != null
          && !(key instanceof String || key instanceof Long || key instanceof Integer)
          && (key.getClass().isArray() || placement.getPartition(key) != partition)) {
        throw Unchecked.rethrow(
            new SparkException(
                "Cannot group by keys of "
                    + key.getClass().getTypeName()
                    + ": their hashCode changes when they are copied to another JVM, so equal keys"
                    + " would not meet. Arrays, enums and objects without hashCode do that, also as"
                    + " fields. Wrap an array in a List or a String, or write a hashCode that uses"
                    + " Arrays.hashCode and an enum's name()."));
      }
      return record;
    }
  }
}
