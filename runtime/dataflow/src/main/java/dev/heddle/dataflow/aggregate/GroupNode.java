package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.dataflow.shuffle.ShuffleReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Shuffles pairs and gathers the values of each key. */
final class GroupNode<K, V> extends Node<Tuple2<K, Group<V>>> {
  private static final long serialVersionUID = 1L;

  private final Shuffle shuffle;
  private final Partitioner placement;

  GroupNode(Shuffle shuffle, Partitioner placement) {
    super(placement, shuffle);
    this.shuffle = shuffle;
    this.placement = placement;
  }

  @Override
  protected Iterator<Tuple2<K, Group<V>>> compute(int partition, RunningTask task) {
    ShuffleReader<?> input = new ShuffleReader<>(shuffle, partition, task);
    PlacementCheck check = new PlacementCheck(placement, partition, true);
    Grouping<K, V> grouping = new Grouping<>(task);
    SegmentStore buckets = task.newSpill(Combination.BUCKETS);
    SegmentWriter out = buckets.newWriter();
    int held = bucketsThatFit(task);
    while (input.hasNext()) {
      Decoder record = input.nextEncoded();
      K key = peekKey(record);
      if (!check.admits(key)) {
        continue;
      }
      int bucket = held == Combination.BUCKETS ? 0 : Combination.bucket(key, 0);
      if (bucket >= held) {
        int length = input.recordEnd() - record.position();
        out.writeEncoded(bucket, record.array(), record.position(), length);
      } else if (!grouping.add(key, record, input.recordEnd())) {
        grouping.spill(out);
        grouping = new Grouping<>(task);
        held = 0;
      }
    }
    out.flush();
    Iterator<Tuple2<K, Group<V>>> inMemory = grouping.results();
    return new Concatenation<>(
        out.records() == 0 ? 1 : 2,
        part ->
            part == 0
                ? inMemory
                : Combination.eachBucket(buckets, bucket -> group(buckets, bucket, task)));
  }

  /**
   * Going by the mean size of a partition. The keys of the other buckets are spilled as they come.
   */
  private int bucketsThatFit(RunningTask task) {
    long meanBytes = task.mapOutputs(shuffle.id()).bytes() / shuffle.reducers();
    long room = task.storage().budget().taskShare() / 5 * 3;
    return (int) Math.min(Combination.BUCKETS, room * Combination.BUCKETS / (meanBytes + 1));
  }

  /** A bucket that is still too large, as with one huge key, is grouped as objects, which spill. */
  private Iterator<Tuple2<K, Group<V>>> group(SegmentStore buckets, int bucket, RunningTask task) {
    StoredRecords<?> input = new StoredRecords<>(buckets, bucket, task);
    Grouping<K, V> grouping = new Grouping<>(task);
    while (input.hasNext()) {
      Decoder record = input.nextEncoded();
      if (!grouping.add(peekKey(record), record, input.recordEnd())) {
        grouping.release();
        Combination<K, V, Group<V>> combination = new Combination<>(Group.aggregator(), task, 1);
        combination.addAll(new StoredRecords<>(buckets, bucket, task));
        return combination.results();
      }
    }
    return grouping.results();
  }

  private K peekKey(Decoder record) {
    int start = record.position();
    K key = Unchecked.cast(record.readKey());
    record.seek(start);
    return key;
  }
}
