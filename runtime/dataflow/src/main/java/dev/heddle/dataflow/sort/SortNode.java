package dev.heddle.dataflow.sort;

import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sorts each partition of its parent by key, keeping ties as they came. */
public final class SortNode<K, V> extends Node<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  private final KeyOrder<K> order;
  private final @Nullable Partitioner placement;

  /**
   * @param comparator null for the keys' natural order, which sorts fastest
   * @param placement the partitioner, or null if it is known not to use the keys' hash codes
   */
  public SortNode(
      Node<Tuple2<K, V>> pairs,
      @Nullable Comparator<K> comparator,
      boolean ascending,
      @Nullable Partitioner placement) {

    super(pairs.partitioner(), pairs);
    this.placement = placement;
    this.order = new KeyOrder<>(comparator, ascending);
  }

  @Override
  protected Iterator<Tuple2<K, V>> compute(int partition, RunningTask task) throws Exception {
    Iterator<?> input = parent(0).iterator(partition, task);
    RecordView pair = new RecordView();
    SizeSampler sizes = new SizeSampler();
    List<Iterator<Tuple2<K, V>>> runs = new ArrayList<>();
    SortBuffer<K, V> buffer = new SortBuffer<>(order, task);
    PlacementCheck check =
        placement == null ? null : new PlacementCheck(placement, partition, task);
    while (input.hasNext()) {
      pair.takeNext(input, sizes);
      Object key = pair.key();
      if (check != null) {
        check.meetIfEqualsExist(key);
      }
      if (!buffer.add(key, pair)) {
        runs.add(buffer.spill());
        sizes.forget();
        buffer = new SortBuffer<>(order, task);
      }
    }
    if (check != null) {
      check.confirm();
    }
    runs.add(buffer.sorted());
    return runs.size() == 1 ? runs.get(0) : new RunMerger<>(runs, order);
  }
}
