package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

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
    if (checkedPlacement == null) {
      return new ShuffleReader<>(shuffle, partition, task);
    }
    return Unchecked.cast(
        new CheckedPairs(
            new ShuffleReader<>(shuffle, partition, task),
            new PlacementCheck(checkedPlacement, partition, forGrouping)));
  }

  @Override
  public long knownBytes(RunningTask task) {
    MapOutputs outputs = parentCount() == 0 ? task.stage().inputs().get(shuffle.id()) : null;
    return outputs == null ? -1 : outputs.bytes();
  }

  private static final class CheckedPairs implements Iterator<Tuple2<?, ?>> {
    private final ShuffleReader<Tuple2<?, ?>> pairs;
    private final PlacementCheck check;
    private @Nullable Tuple2<?, ?> upcoming;

    CheckedPairs(ShuffleReader<Tuple2<?, ?>> pairs, PlacementCheck check) {
      this.pairs = pairs;
      this.check = check;
    }

    @Override
    public boolean hasNext() {
      while (upcoming == null && pairs.hasNext()) {
        Tuple2<?, ?> pair = pairs.next();
        upcoming = check.admits(pair._1()) ? pair : null;
      }
      return upcoming != null;
    }

    @Override
    public Tuple2<?, ?> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      Tuple2<?, ?> pair = Objects.requireNonNull(upcoming);
      upcoming = null;
      return pair;
    }
  }
}
