package dev.heddle.types.task;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.ToLongFunction;

/** The measurements of a task or a stage. Those of a running task change. */
public interface Figures extends Serializable {
  long get(Figure figure);

  /** Takes each figure once, as it is now. */
  static Figures of(ToLongFunction<Figure> source) {
    long[] values = Arrays.stream(Figure.values()).mapToLong(source).toArray();
    return figure -> values[figure.ordinal()];
  }
}
