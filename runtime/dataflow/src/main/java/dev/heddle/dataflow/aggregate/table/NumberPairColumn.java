package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import dev.heddle.dataflow.scala.NumberPair;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Holds Scala's pairs of two unboxed numbers, with the halves of each side by side. */
final class NumberPairColumn extends Column {
  private final NumberPair form;
  private long[] halves = new long[32];

  private NumberPairColumn(NumberPair form) {
    this.form = form;
  }

  /** An empty column for the value's class, or null unless that is a {@link NumberPair}. */
  static @Nullable Column unboxing(@Nullable Object value) {
    NumberPair form =
        value instanceof Tuple2 && value.getClass() != Tuple2.class
            ? NumberPair.ofClass(value.getClass())
            : null;
    return form == null ? null : new NumberPairColumn(form);
  }

  @Override
  public Column put(int index, @Nullable Object value) {
    if (!(value instanceof Tuple2<?, ?> pair && pair.getClass() == form.type())) {
      return ObjectColumn.copyOf(this).put(index, value);
    }
    if (index == size && 2 * size++ == halves.length) {
      halves = Arrays.copyOf(halves, 4 * index);
    }
    halves[2 * index] = form.first(pair);
    halves[2 * index + 1] = form.second(pair);
    return this;
  }

  @Override
  public Object get(int index) {
    return form.make(halves[2 * index], halves[2 * index + 1]);
  }

  @Override
  public boolean increase(int index, Object value) {
    return value instanceof Tuple2<?, ?> pair && pair.getClass() == form.type() && add(index, pair);
  }

  private boolean add(int index, Tuple2<?, ?> pair) {
    halves[2 * index] = sum(halves[2 * index], form.first(pair), form.isFirstDouble());
    halves[2 * index + 1] = sum(halves[2 * index + 1], form.second(pair), form.isSecondDouble());
    return true;
  }

  /** Ints are added as longs. Narrowing the sum later gives the same result as overflowing now. */
  private static long sum(long first, long second, boolean isDouble) {
    return isDouble
        ? Double.doubleToRawLongBits(
            Double.longBitsToDouble(first) + Double.longBitsToDouble(second))
        : first + second;
  }

  @Override
  boolean isSameAt(int index, @Nullable Object value) {
    return value instanceof Tuple2<?, ?> pair
        && pair.getClass() == form.type()
        && isSame(halves[2 * index], form.first(pair), form.isFirstDouble())
        && isSame(halves[2 * index + 1], form.second(pair), form.isSecondDouble());
  }

  private static boolean isSame(long first, long second, boolean isDouble) {
    return first == second && !(isDouble && Double.isNaN(Double.longBitsToDouble(first)));
  }

  @Override
  public long measure(int index, SizeEstimator estimator) {
    return 2 * Long.BYTES;
  }

  @Override
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    long sum = 0;
    for (int at = 0; at < count; at++) {
      sum += halves[2 * indexes[at]];
    }
    return sum;
  }
}
