package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RecordBuffer;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import scala.Tuple2;

/**
 * Groups serialized pairs by key and input. A key's values are decoded together when its turn
 * comes, so they lie side by side and die young.
 */
final class Grouping<K> {
  /** An address, its copy while the records are put in order, and the number of the group. */
  private static final int BYTES_A_RECORD = 28;

  private final int inputs;
  private final RunningTask task;
  private final RecordBuffer records;
  private final CombiningTable<K, Integer, Integer> keys;

  /** By rank: at first the record's input, and once its key is found, key × inputs + input. */
  private int[] groupOf = new int[64];

  Grouping(int inputs, RunningTask task) {
    this.inputs = inputs;
    this.task = task;
    this.records = new RecordBuffer(task);
    this.keys =
        new CombiningTable<>(
            new Aggregator<>(this::open, this::join, (first, second) -> first), task);
  }

  static int spillPartition(int input, int bucket) {
    return input * Combination.BUCKETS + bucket;
  }

  private Integer open(Integer rank) {
    return join(keys.size() * inputs, rank);
  }

  private Integer join(Integer firstGroup, Integer rank) {
    groupOf[rank] += firstGroup;
    return firstGroup;
  }

  /** Always takes the record. False means that the records have outgrown their memory. */
  boolean add(int input, K key, Decoder record, int end) {
    int rank = records.size();
    if (rank == groupOf.length) {
      groupOf = Arrays.copyOf(groupOf, 2 * rank);
    }
    groupOf[rank] = input;
    records.add(record, end);
    boolean fits = keys.add(key, rank);
    return records.charge(BYTES_A_RECORD) && fits;
  }

  /** Moves every record to the {@link #spillPartition} of its input and key. */
  void spill(SegmentWriter buckets) {
    for (int rank = 0; rank < records.size(); rank++) {
      int bucket = Combination.bucket(records.visit(rank).readKey(), 0);
      records.copy(rank, buckets, spillPartition(groupOf[rank] % inputs, bucket));
    }
    release();
  }

  void release() {
    records.release();
    keys.release();
  }

  /** Gives the keys in order of first arrival, with a group an input. Then releases the memory. */
  Iterator<Tuple2<K, List<Iterable<Object>>>> results() {
    keys.settle();
    int[] starts = arrange();
    return Concatenation.followedBy(
        new Concatenation<>(
            keys.size(), number -> decode(keys.key(number), starts, number * inputs)),
        this::release);
  }

  /** Puts each group's records together, as they came. Gives where each group starts. */
  private int[] arrange() {
    int groups = keys.size() * inputs;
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

  private Iterator<Tuple2<K, List<Iterable<Object>>>> decode(K key, int[] starts, int firstGroup) {
    task.killTaskIfInterrupted();
    List<Iterable<Object>> row = new ArrayList<>(inputs);
    long room = task.storage().budget().guarantee();
    for (int number = firstGroup; number < firstGroup + inputs; number++) {
      Group<Object> group = new Group<>(starts[number + 1] - starts[number]);
      for (int rank = starts[number]; rank < starts[number + 1]; rank++) {
        Decoder record = records.visit(rank);
        int start = record.position();
        group.append(Unchecked.cast(record.readValue()));
        room -= record.position() - start;
        if (room < 0) {
          return decodeWithinBudget(key, starts, firstGroup);
        }
      }
      row.add(group);
    }
    return List.of(new Tuple2<>(key, row)).iterator();
  }

  /** For a key whose values may fit in memory as bytes, and yet not as objects. */
  private Iterator<Tuple2<K, List<Iterable<Object>>>> decodeWithinBudget(
      K key, int[] starts, int firstGroup) {
    Cogrouping<K> large = new Cogrouping<>(inputs, task, 0);
    for (int number = firstGroup; number < firstGroup + inputs; number++) {
      large.addAll(
          IntStream.range(starts[number], starts[number + 1])
              .mapToObj(
                  rank ->
                      new Tuple2<K, Object>(key, Unchecked.cast(records.visit(rank).readValue())))
              .iterator());
    }
    return large.results();
  }
}
