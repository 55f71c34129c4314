package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Holds pairs as a column for each half. */
final class PairColumn extends Column {
  private Column firsts;
  private Column seconds;

  PairColumn(Column firsts, Column seconds) {
    this.firsts = firsts;
    this.seconds = seconds;
  }

  static boolean isPair(@Nullable Object value) {
    return value != null && value.getClass() == Tuple2.class;
  }

  @Override
  public Column put(int index, @Nullable Object value) {
    if (!(value instanceof Tuple2<?, ?> pair && isPair(pair))) {
      return ObjectColumn.copyOf(this).put(index, value);
    }
    firsts = firsts.put(index, pair._1());
    seconds = seconds.put(index, pair._2());
    size = firsts.size;
    return this;
  }

  @Override
  public Object get(int index) {
    return new Tuple2<>(firsts.get(index), seconds.get(index));
  }

  @Override
  boolean isSameAt(int index, @Nullable Object value) {
    return value instanceof Tuple2<?, ?> pair
        && isPair(pair)
        && firsts.isSameAt(index, pair._1())
        && seconds.isSameAt(index, pair._2());
  }

  @Override
  public long measure(int index, SizeEstimator estimator) {
    return 2 * Long.BYTES + firsts.measure(index, estimator) + seconds.measure(index, estimator);
  }

  @Override
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    return firsts.touch(indexes, count, prefetcher) + seconds.touch(indexes, count, prefetcher);
  }
}
