package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.dataflow.shuffle.ShuffleReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/**
 * Shuffles some inputs of pairs, and gathers each key's values in each of them. The records stay
 * serialized until their key's turn comes.
 */
final class GroupNode<K, R> extends Node<Tuple2<K, R>> {
  private static final long serialVersionUID = 1L;

  private final Shuffle[] inputs;
  private final Partitioner placement;

  /** {@code R} is the group of a single input, and a list of the groups of several. */
  GroupNode(Partitioner placement, Shuffle... inputs) {
    super(placement, inputs[0], Arrays.copyOfRange(inputs, 1, inputs.length));
    this.inputs = inputs;
    this.placement = placement;
  }

  @Override
  protected Iterator<Tuple2<K, R>> compute(int partition, RunningTask task) {
    Iterator<Tuple2<K, List<Iterable<Object>>>> rows = rows(partition, task);
    return Unchecked.cast(
        inputs.length > 1
            ? rows
            : new MappingIterator<>(rows, row -> new Tuple2<>(row._1(), row._2().get(0))));
  }

  private Iterator<Tuple2<K, List<Iterable<Object>>>> rows(int partition, RunningTask task) {
    PlacementCheck check = new PlacementCheck(placement, partition, true);
    Grouping<K> grouping = new Grouping<>(inputs.length, task);
    SegmentStore buckets = task.newSpill(Combination.BUCKETS * inputs.length);
    SegmentWriter out = buckets.newWriter();
    int held = bucketsThatFit(task);
    for (int input = 0; input < inputs.length; input++) {
      ShuffleReader<?> reader = new ShuffleReader<>(inputs[input], partition, task);
      while (reader.hasNext()) {
        Decoder record = reader.nextEncoded();
        K key = peekKey(record);
        if (!check.admits(key)) {
          continue;
        }
        int bucket = held == Combination.BUCKETS ? 0 : Combination.bucket(key, 0);
        if (bucket >= held) {
          int length = reader.recordEnd() - record.position();
          out.writeEncoded(
              Grouping.spillPartition(input, bucket), record.array(), record.position(), length);
        } else if (!grouping.add(input, key, record, reader.recordEnd())) {
          grouping.spill(out);
          grouping = new Grouping<>(inputs.length, task);
          held = 0;
        }
      }
    }
    out.flush();
    Iterator<Tuple2<K, List<Iterable<Object>>>> inMemory = grouping.results();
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
    long meanBytes = 0;
    for (Shuffle input : inputs) {
      meanBytes += task.mapOutputs(input.id()).bytes() / input.reducers();
    }
    long room = task.storage().budget().taskShare() / 5 * 3;
    return (int) Math.min(Combination.BUCKETS, room * Combination.BUCKETS / (meanBytes + 1));
  }

  private Iterator<Tuple2<K, List<Iterable<Object>>>> group(
      SegmentStore buckets, int bucket, RunningTask task) {
    Grouping<K> grouping = new Grouping<>(inputs.length, task);
    for (int input = 0; input < inputs.length; input++) {
      StoredRecords<?> reader =
          new StoredRecords<>(buckets, Grouping.spillPartition(input, bucket), task);
      while (reader.hasNext()) {
        Decoder record = reader.nextEncoded();
        if (!grouping.add(input, peekKey(record), record, reader.recordEnd())) {
          grouping.release();
          return groupAsObjects(buckets, bucket, task);
        }
      }
    }
    return grouping.results();
  }

  /** For a bucket that is still too large, as with one huge key: groups of objects can spill. */
  private Iterator<Tuple2<K, List<Iterable<Object>>>> groupAsObjects(
      SegmentStore buckets, int bucket, RunningTask task) {
    Cogrouping<K> cogrouping = new Cogrouping<>(inputs.length, task, 1);
    for (int input = 0; input < inputs.length; input++) {
      cogrouping.addAll(new StoredRecords<>(buckets, Grouping.spillPartition(input, bucket), task));
    }
    return cogrouping.results();
  }

  private K peekKey(Decoder record) {
    int start = record.position();
    K key = Unchecked.cast(record.readKey());
    record.seek(start);
    return key;
  }
}
