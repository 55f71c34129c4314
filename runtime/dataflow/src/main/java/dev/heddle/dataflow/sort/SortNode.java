package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.shuffle.ShuffleReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Shuffles pairs by a partitioner and sorts each partition by key, keeping ties as they came. */
public final class SortNode<K, V> extends Node<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Shuffle shuffle;
  private final KeyOrder<K> order;

  /** A null comparator means the keys' natural order, which sorts fastest. */
  public SortNode(
      Node<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      @Nullable Comparator<K> comparator,
      boolean ascending) {
    this(
        new Shuffle(pairs, partitioner.numPartitions(), new KeyScatter<K, V>(partitioner)),
        partitioner,
        new KeyOrder<>(comparator, ascending));
  }

  private SortNode(Shuffle shuffle, Partitioner partitioner, KeyOrder<K> order) {
    super(partitioner, shuffle);
    this.shuffle = shuffle;
    this.order = order;
  }

  @Override
  protected Iterator<Tuple2<K, V>> compute(int partition, RunningTask task) {
    ShuffleReader<Tuple2<K, V>> input = new ShuffleReader<>(shuffle, partition, task);
    List<Iterator<Tuple2<K, V>>> runs = new ArrayList<>();
    SortBuffer<K, V> buffer = new SortBuffer<>(order, task);
    while (input.hasNext()) {
      if (!buffer.add(input.nextEncoded(), input.recordEnd())) {
        runs.add(buffer.spill());
        buffer = new SortBuffer<>(order, task);
      }
    }
    runs.add(buffer.sorted());
    return runs.size() == 1 ? runs.get(0) : new RunMerger<>(runs, order);
  }
}
