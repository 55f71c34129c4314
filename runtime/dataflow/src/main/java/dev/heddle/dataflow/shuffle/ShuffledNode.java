package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The records of a shuffle, as they arrive. */
public final class ShuffledNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;
  private final Shuffle shuffle;
  private final @Nullable Partitioner checkedPlacement;
  private volatile boolean forGrouping;

  /** With a partitioner, the shuffle's map side must be {@link KeyScatter#withWitnesses}. */
  public ShuffledNode(Shuffle shuffle, @Nullable Partitioner partitioner) {
    super(partitioner, shuffle);
    this.shuffle = shuffle;
    this.checkedPlacement = PlacementCheck.appliesTo(partitioner) ? partitioner : null;
  }

  /** From now on, keys that could not be grouped fail the task that reads them. */
  public void requireStableKeys() {
    forGrouping = true;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    Iterator<T> records = new ShuffleReader<>(shuffle, partition, task);
    if (checkedPlacement == null) {
      return records;
    }
    return Unchecked.cast(
        new PlacementCheck<>(Unchecked.cast(records), checkedPlacement, partition, forGrouping));
  }

  @Override
  public long knownBytes(RunningTask task) {
    MapOutputs outputs = parentCount() == 0 ? task.stage().inputs().get(shuffle.id()) : null;
    return outputs == null ? -1 : outputs.bytes();
  }
}
