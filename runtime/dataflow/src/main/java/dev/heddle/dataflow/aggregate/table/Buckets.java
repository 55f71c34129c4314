package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;

/**
 * Records spilled by the hash of their keys, so that the keys of each bucket may fit in memory. A
 * bucket whose keys still do not fit is spilled again at the next level, by other bits of the hash.
 */
public final class Buckets {
  private static final int BITS = 6;
  private static final int COUNT = 1 << BITS;

  /** Past this level the hash has no bits left, so spilling could not separate the keys. */
  public static final int DEEPEST_LEVEL = Integer.SIZE / BITS - 1;

  private final RunningTask task;
  private final int level;
  private final SegmentStore store;
  private final SegmentWriter out;

  /** Works through the records of one bucket, and puts its results in order. */
  public interface Solver {
    OrderedRecords solve(OrderedRecords bucket);
  }

  public Buckets(RunningTask task, int level) {
    this.task = task;
    this.level = level;
    this.store = task.newSpill(COUNT);
    this.out = store.newWriter();
  }

  /** Takes records in rising order, with the {@link KeyIndex#hash} of their keys. */
  public void add(int hash, long order, RecordView record) {
    Runs.write(order, record, out, (hash >>> level * BITS) & (COUNT - 1));
  }

  /** Adds a run for each bucket that has records, and frees the buckets. */
  public void solveInto(Runs runs, Solver solver) {
    out.flush();
    for (int bucket = 0; bucket < COUNT; bucket++) {
      if (!store.isEmpty(bucket)) {
        runs.add(solver.solve(Runs.read(store, bucket, task, () -> {})));
      }
    }
    store.free();
  }
}
