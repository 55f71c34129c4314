package dev.heddle.dataflow.aggregate.group;

import dev.heddle.dataflow.aggregate.table.Buckets;
import dev.heddle.dataflow.aggregate.table.KeyIndex;
import dev.heddle.dataflow.aggregate.table.OrderedRecords;
import dev.heddle.dataflow.aggregate.table.PairBatch;
import dev.heddle.dataflow.aggregate.table.Runs;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.FinalObjects;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the pairs of some inputs in order: by key, in the order in which the keys first came, then
 * by input from the last to the first, and then as they came. So a join can hold a key's right side
 * while its left side streams past.
 *
 * <p>A pair's <em>arrival</em> is its position among all pairs × inputs + its input. Its
 * <em>order</em> is the position of its key's first pair × inputs + the number of inputs after its
 * own. When the pairs fill memory they are spilled as a run, and the keys stay. Once the keys too
 * fill memory, the pairs of any new key go to buckets, each of which is grouped in the same way.
 */
final class Grouping {
  private final int inputs;
  private final int keyedInputs;
  private final PlacementCheck check;
  private final RunningTask task;
  private final int level;
  private final Runs runs;
  private final TaskMemory.Reservation keyMemory;
  private final SizeSampler keySizes = new SizeSampler();
  private final SizeSampler pairSizes = new SizeSampler();
  private KeyIndex keys = new KeyIndex();
  private GroupBuffer buffer;
  private @Nullable Buckets overflow;
  private long keyBytes;

  /** By key number, the order of the key's pairs in the last input. */
  private long[] firstOrders = new long[16];

  /** {@code level} is the level of the {@link Buckets} to which this grouping would spill. */
  Grouping(int inputs, int keyedInputs, PlacementCheck check, RunningTask task, int level) {
    this.inputs = inputs;
    this.keyedInputs = keyedInputs;
    this.check = check;
    this.task = task;
    this.level = level;
    this.runs = new Runs(task);
    this.keyMemory = task.memory().newReservation();
    this.buffer = new GroupBuffer(inputs, task);
  }

  void addAll(List<Iterator<?>> all) {
    PairBatch<Object, RecordView> batch = new PairBatch<>();
    RecordView[] views = new RecordView[PairBatch.CAPACITY];
    long position = 0;
    for (int input = 0; input < inputs; input++) {
      Iterator<?> pairs = all.set(input, Collections.emptyIterator());
      while (fill(batch, views, pairs)) {
        position = addBatch(batch, input, position);
      }
    }
  }

  /** Reads a batch, of just one pair unless the table is large. False if no pairs are left. */
  private boolean fill(PairBatch<Object, RecordView> batch, RecordView[] views, Iterator<?> pairs) {
    long room = keys.size() < KeyIndex.CACHED_KEYS ? 0 : task.storage().budget().guarantee();
    boolean stored = RecordView.isStored(pairs);
    batch.clear();
    while (room >= 0 && batch.size() < views.length && pairs.hasNext()) {
      int at = batch.size();
      RecordView pair = views[at] == null ? views[at] = new RecordView() : views[at];
      pair.takeNext(pairs, pairSizes);
      Object key = pair.key();
      batch.add(Unchecked.cast(key), pair);
      // The program's code may change a key when it makes the next pair.
      room = stored || FinalObjects.includes(key) ? room - pair.size() - 1 : -1;
    }
    return batch.size() > 0;
  }

  private long addBatch(PairBatch<Object, RecordView> batch, int input, long position) {
    batch.prefetch(keys, null);
    for (int at = 0; at < batch.size(); at++) {
      add(batch.key(at), batch.hash(at), input, (position + at) * inputs + input, batch.value(at));
    }
    return position + batch.size();
  }

  private void add(@Nullable Object key, int hash, int input, long arrival, RecordView pair) {
    int number = keys.find(key, hash);
    if (number >= 0) {
      if (!buffer.add(number, inputs - 1 - input, pair)) {
        makeRoom();
      }
    } else if (overflow != null) {
      overflow.add(hash, arrival, pair);
    } else {
      check.meet(key);
      if (input < keyedInputs) {
        keys.insert(key, hash, number);
        open(key, input, arrival, pair);
      }
    }
  }

  /** Takes the first pair of the latest key. */
  private void open(@Nullable Object key, int input, long arrival, RecordView pair) {
    int number = keys.size() - 1;
    if (number == firstOrders.length) {
      firstOrders = Arrays.copyOf(firstOrders, 2 * number);
    }
    firstOrders[number] = arrival - input;
    keyBytes += KeyIndex.BYTES_A_KEY + (long) Integer.BYTES * inputs + keySizes.weigh(key);
    if (!buffer.add(number, inputs - 1 - input, pair)
        || (level <= Buckets.DEEPEST_LEVEL && !keysFit())) {
      makeRoom();
    }
  }

  private boolean keysFit() {
    return keys.size() < KeyIndex.MOST_KEYS / inputs && keyMemory.growAheadOf(keyBytes);
  }

  private void makeRoom() {
    runs.add(buffer.arranged(keys.size(), firstOrders));
    buffer = new GroupBuffer(inputs, task);
    pairSizes.forget();
    if (overflow == null
        && level <= Buckets.DEEPEST_LEVEL
        && keys.size() > 1
        && (keyBytes > task.storage().budget().taskShare() / 4 || !keysFit())) {
      overflow = new Buckets(task, level);
    }
  }

  OrderedRecords finish() {
    OrderedRecords latest = buffer.arranged(keys.size(), firstOrders);
    keys = new KeyIndex();
    keySizes.forget();
    keyMemory.release();
    if (overflow == null) {
      return runs.mergedWith(latest);
    }
    runs.add(latest);
    overflow.solveInto(runs, this::groupBucket);
    return runs.merged();
  }

  private OrderedRecords groupBucket(OrderedRecords bucket) {
    Grouping inner = new Grouping(inputs, keyedInputs, check, task, level + 1);
    for (long at = bucket.advance(); at != OrderedRecords.END; at = bucket.advance()) {
      Object key = bucket.record().key();
      inner.add(key, KeyIndex.hash(key), (int) (at % inputs), at, bucket.record());
    }
    return inner.finish();
  }
}
