package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RecordBuffer;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import scala.Tuple2;

/**
 * Groups serialized pairs by key. A group's values are decoded together when its turn comes, so
 * they lie side by side and die young.
 */
final class Grouping<K, V> {
  /** An address, its copy while the records are put in order, and the number of the key. */
  private static final int BYTES_A_RECORD = 28;

  private final RunningTask task;
  private final RecordBuffer records;
  private final CombiningTable<K, Integer, Integer> keys;
  private int[] groupOf = new int[64];
  private int groups;

  Grouping(RunningTask task) {
    this.task = task;
    this.records = new RecordBuffer(task);
    this.keys =
        new CombiningTable<>(
            new Aggregator<>(rank -> join(groups++, rank), this::join, (first, second) -> first),
            task);
  }

  private Integer join(Integer group, Integer rank) {
    groupOf[rank] = group;
    return group;
  }

  /** Always takes the record. False means that the records have outgrown their memory. */
  boolean add(K key, Decoder record, int end) {
    int rank = records.size();
    if (rank == groupOf.length) {
      groupOf = Arrays.copyOf(groupOf, 2 * rank);
    }
    records.add(record, end);
    boolean fits = keys.add(key, rank);
    return records.charge(BYTES_A_RECORD) && fits;
  }

  /** Moves every record to the bucket of its key. */
  void spill(SegmentWriter buckets) {
    for (int rank = 0; rank < records.size(); rank++) {
      records.copy(rank, buckets, Combination.bucket(records.visit(rank).readKey(), 0));
    }
    release();
  }

  void release() {
    records.release();
    keys.release();
  }

  /** Gives the groups in order of first arrival, and then releases the memory. */
  Iterator<Tuple2<K, Group<V>>> results() {
    keys.settle();
    int[] starts = arrange();
    return Concatenation.followedBy(
        new Concatenation<>(
            groups, group -> decode(keys.key(group), starts[group], starts[group + 1])),
        this::release);
  }

  /** Puts each group's records together, as they came. Gives where each group starts. */
  private int[] arrange() {
    int[] starts = new int[groups + 1];
    for (int rank = 0; rank < records.size(); rank++) {
      starts[groupOf[rank]]++;
    }
    for (int group = 1; group <= groups; group++) {
      starts[group] += starts[group - 1];
    }
    long[] addresses = records.addresses();
    long[] arrived = Arrays.copyOf(addresses, records.size());
    for (int rank = arrived.length - 1; rank >= 0; rank--) {
      addresses[--starts[groupOf[rank]]] = arrived[rank];
    }
    return starts;
  }

  private Iterator<Tuple2<K, Group<V>>> decode(K key, int from, int to) {
    task.killTaskIfInterrupted();
    Group<V> group = new Group<>(to - from);
    long room = task.storage().budget().guarantee();
    for (int rank = from; rank < to; rank++) {
      Decoder record = records.visit(rank);
      int start = record.position();
      group.append(Unchecked.cast(record.readValue()));
      room -= record.position() - start;
      if (room < 0) {
        return decodeWithinBudget(key, from, to);
      }
    }
    return List.of(new Tuple2<>(key, group)).iterator();
  }

  /** For a group that may fit in memory as bytes, and yet not as objects. */
  private Iterator<Tuple2<K, Group<V>>> decodeWithinBudget(K key, int from, int to) {
    Combination<K, V, Group<V>> large = new Combination<>(Group.aggregator(), task);
    large.addAll(
        IntStream.range(from, to)
            .mapToObj(
                rank -> new Tuple2<K, V>(key, Unchecked.cast(records.visit(rank).readValue())))
            .iterator());
    return large.results();
  }
}
