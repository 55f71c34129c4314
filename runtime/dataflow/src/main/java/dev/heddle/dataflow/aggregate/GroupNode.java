package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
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
    long meanBytes = task.mapOutputs(shuffle.id()).bytes() / shuffle.reducers();
    boolean fits = meanBytes < task.storage().budget().taskShare() / 3 * 2;
    while (fits && input.hasNext()) {
      Decoder record = input.nextEncoded();
      K key = peekKey(record);
      fits = !check.admits(key) || grouping.add(key, record, input.recordEnd());
    }
    if (fits) {
      return grouping.results();
    }
    SegmentStore buckets = task.newSpill(Combination.BUCKETS);
    SegmentWriter out = buckets.newWriter(0, 0);
    grouping.spill(out);
    while (input.hasNext()) {
      Decoder record = input.nextEncoded();
      K key = peekKey(record);
      if (check.admits(key)) {
        int length = input.recordEnd() - record.position();
        out.writeEncoded(Combination.bucket(key, 0), record.array(), record.position(), length);
      }
    }
    out.flush();
    return Combination.eachBucket(buckets, bucket -> group(buckets, bucket, task));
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
