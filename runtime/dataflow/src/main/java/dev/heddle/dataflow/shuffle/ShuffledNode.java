package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.BiFunction;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/** The records of a shuffle, in the order of their map partitions. */
public final class ShuffledNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** Turns what a map side stored into the records that it was given. */
  public interface Unpacking<T> extends Serializable {
    /** Gives the original records, and counts them in {@code counts}. */
    Iterator<T> unpack(SegmentReader<Object> stored, TaskMetrics counts);
  }

  /** Only the id, since a checkpoint of this node must be able to free the shuffle itself. */
  private final int shuffleId;

  private final @Nullable Unpacking<T> unpacking;

  public ShuffledNode(Shuffle shuffle, @Nullable Partitioner partitioner) {
    this(shuffle, partitioner, null);
  }

  public ShuffledNode(
      Shuffle shuffle, @Nullable Partitioner partitioner, @Nullable Unpacking<T> unpacking) {
    super(partitioner, shuffle);
    this.shuffleId = shuffle.id();
    this.unpacking = unpacking;
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    return read(SegmentRange.of(partition), task, task.metrics());
  }

  /** Runs in a task. Gives each map's records in turn, by reducer, and adds to the counts. */
  public Iterator<T> read(SegmentRange range, RunningTask task, TaskMetrics counts) {
    SegmentReader<Object> stored =
        new ShuffleReader<>(
            new SegmentMerge(shuffleId, range, task, counts), task, counts, unpacking == null);
    return unpacking == null ? Unchecked.cast(stored) : unpacking.unpack(stored, counts);
  }

  /** Runs in a task. A node with the records of just a range of maps, which adds to the counts. */
  public Node<T> ofMaps(int first, int end, Partitioner placement, TaskMetrics counts) {
    return new Part<>(
        placement,
        (reducer, task) -> read(new SegmentRange(reducer, reducer + 1, first, end), task, counts));
  }

  /** The records of a range of maps. It is made inside a task, and never serialized. */
  private static final class Part<T> extends Node<T> {
    private static final long serialVersionUID = 1L;

    private final transient BiFunction<Integer, RunningTask, Iterator<T>> reducers;

    Part(Partitioner placement, BiFunction<Integer, RunningTask, Iterator<T>> reducers) {
      super(placement);
      this.reducers = reducers;
    }

    @Override
    protected Iterator<T> compute(int partition, RunningTask task) {
      return reducers.apply(partition, task);
    }
  }
}
