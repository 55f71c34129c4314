package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import scala.Tuple2;

/**
 * Combines before a shuffle. If the merge is known to be associative, combining goes on only for as
 * long as it shrinks the data.
 *
 * @param unasked whether Spark would not combine here, so that the program may reuse its key
 *     objects
 */
public record CombiningScatter<K, V, C>(
    KeyScatter<K, C> scatter, Aggregator<V, C> aggregator, boolean unasked)
    implements Shuffle.Scatter<Tuple2<K, V>> {

  /** A table smaller than this stays in the processor's caches, and so is cheap to try. */
  private static final int FIRST_REVIEW = 1 << 16;

  /** Combining stops if fewer than one in this many of the latest records found their key. */
  private static final int WORTHWHILE_HITS = 6;

  private static final int RECORDS_BEFORE_RETRY = 1 << 22;

  @Override
  public void write(Iterator<Tuple2<K, V>> records, SegmentWriter out, RunningTask task) {
    Sink sink = new Sink(out, task);
    records.forEachRemaining(sink);
    sink.flush();
  }

  private final class Sink implements Consumer<Tuple2<K, V>> {
    private final SegmentWriter out;
    private final RunningTask task;
    private CombiningTable<K, V, C> table;
    private int nextReview;
    private long updatesAtReview;
    private long toBypass;

    Sink(SegmentWriter out, RunningTask task) {
      this.out = out;
      this.task = task;
      this.table = newTable();
    }

    private CombiningTable<K, V, C> newTable() {
      nextReview = aggregator.mayWait() ? FIRST_REVIEW / 2 : Integer.MAX_VALUE;
      return CombiningTable.beforeShuffle(aggregator, task);
    }

    @Override
    public void accept(Tuple2<K, V> pair) {
      if (unasked && toBypass == 0 && !Immutables.includes(pair._1())) {
        flush();
        toBypass = Long.MAX_VALUE;
      }
      if (toBypass > 0) {
        toBypass--;
        scatter.send(pair._1(), combinerOf(pair._2()), out);
      } else if (!table.add(pair._1(), pair._2(), false)) {
        flush();
      } else if (table.size() >= nextReview) {
        review();
      }
    }

    private C combinerOf(V value) {
      try {
        return aggregator.create().call(value);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }

    /** Decides whether combining still pays, each time the table has doubled. */
    private void review() {
      long updates = table.updates() - updatesAtReview;
      long hits = updates - table.size() / 2;
      updatesAtReview = table.updates();
      nextReview *= 2;
      if (table.size() >= FIRST_REVIEW && hits * WORTHWHILE_HITS < updates) {
        flush();
        toBypass = RECORDS_BEFORE_RETRY;
      }
    }

    void flush() {
      table.settle();

      IntUnaryOperator order = table.order(true);
      for (int position = 0; position < table.size(); position++) {
        int number = order.applyAsInt(position);
        scatter.send(table.key(number), table.combiner(number), out);
      }
      table.release();
      table = newTable();
    }
  }
}
