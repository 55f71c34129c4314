package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.memory.Prefetcher;
import dev.heddle.dataflow.memory.SizeEstimator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column that holds one {@code long} for each element. */
abstract class NumberColumn extends Column {
  long[] numbers = new long[16];

  /** An empty column for numbers of the value's type, if they can be unboxed. */
  static @Nullable Column unboxing(@Nullable Object value) {
    if (value instanceof Long) {
      return new Longs();
    }
    if (value instanceof Integer) {
      return new Integers();
    }
    return value instanceof Double ? new Doubles() : NumberPairColumn.unboxing(value);
  }

  final Column store(int index, long number) {
    if (index == size && size++ == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * index);
    }
    numbers[index] = number;
    return this;
  }

  final Column giveUp(int index, @Nullable Object value) {
    return ObjectColumn.copyOf(this).put(index, value);
  }

  @Override
  public long measure(int index, SizeEstimator estimator) {
    return 0;
  }

  @Override
  long touch(int[] indexes, int count, Prefetcher prefetcher) {
    long sum = 0;
    for (int at = 0; at < count; at++) {
      sum += numbers[indexes[at]];
    }
    return sum;
  }

  private static final class Longs extends NumberColumn {
    @Override
    public Column put(int index, @Nullable Object value) {
      return value instanceof Long number ? store(index, number) : giveUp(index, value);
    }

    @Override
    public Object get(int index) {
      return numbers[index];
    }

    @Override
    public boolean increase(int index, Object value) {
      numbers[index] += value instanceof Long number ? number : 0;
      return value instanceof Long;
    }

    @Override
    boolean isSameAt(int index, @Nullable Object value) {
      return value instanceof Long number && number == numbers[index];
    }
  }

  private static final class Integers extends NumberColumn {
    @Override
    public Column put(int index, @Nullable Object value) {
      return value instanceof Integer number ? store(index, number) : giveUp(index, value);
    }

    @Override
    public Object get(int index) {
      return (int) numbers[index];
    }

    @Override
    public boolean increase(int index, Object value) {
      numbers[index] = (int) numbers[index] + (value instanceof Integer number ? number : 0);
      return value instanceof Integer;
    }

    @Override
    boolean isSameAt(int index, @Nullable Object value) {
      return value instanceof Integer number && number == numbers[index];
    }
  }

  private static final class Doubles extends NumberColumn {
    @Override
    public Column put(int index, @Nullable Object value) {
      return value instanceof Double number
          ? store(index, Double.doubleToRawLongBits(number))
          : giveUp(index, value);
    }

    @Override
    public Object get(int index) {
      return Double.longBitsToDouble(numbers[index]);
    }

    @Override
    public boolean increase(int index, Object value) {
      if (value instanceof Double number) {
        store(index, Double.doubleToRawLongBits(Double.longBitsToDouble(numbers[index]) + number));
      }
      return value instanceof Double;
    }

    @Override
    boolean isSameAt(int index, @Nullable Object value) {
      return value instanceof Double number
          && !number.isNaN()
          && Double.doubleToRawLongBits(number) == numbers[index];
    }
  }

  static final class Packed extends NumberColumn {
    private final ValueType packing;

    Packed(ValueType packing) {
      this.packing = packing;
    }

    @Override
    public Column put(int index, @Nullable Object value) {
      long number = packing.pack(value);
      return number == ValueType.UNPACKED ? giveUp(index, value) : store(index, number);
    }

    @Override
    public Object get(int index) {
      return packing.unpack(numbers[index]);
    }

    @Override
    boolean isSameAt(int index, @Nullable Object value) {
      return packing.pack(value) == numbers[index];
    }
  }
}
