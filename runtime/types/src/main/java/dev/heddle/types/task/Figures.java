package dev.heddle.types.task;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.ToLongFunction;

/** The measurements of a task or a stage. Those of a running task change. */
public interface Figures extends Serializable {
  long get(Figure figure);

  void add(Figure figure, long amount);

  default void set(Figure figure, long value) {
    add(figure, value - get(figure));
  }

  /** A snapshot, which reads each figure once. */
  static Figures of(ToLongFunction<Figure> source) {
    return new Counts(Arrays.stream(Figure.values()).mapToLong(source).toArray());
  }

  static Figures zeros() {
    return new Counts(new long[Figure.values().length]);
  }

  /** Figures held in an array, in the order of {@link Figure}. */
  record Counts(long[] values) implements Figures {
    @Override
    public long get(Figure figure) {
      return values[figure.ordinal()];
    }

    @Override
    public void add(Figure figure, long amount) {
      values[figure.ordinal()] += amount;
    }
  }
}
