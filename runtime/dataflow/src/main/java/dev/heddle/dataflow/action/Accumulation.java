package dev.heddle.dataflow.action;

import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function2;

/** A running result, into which values are folded one at a time. */
public final class Accumulation<T, R> implements Consumer<T> {
  private final Function2<R, T, R> add;
  private R result;

  public Accumulation(R start, Function2<R, T, R> add) {
    this.result = start;
    this.add = add;
  }

  @Override
  public void accept(T value) {
    try {
      result = add.call(result, value);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Folds in the values that remain, and gives the result. */
  public R addAll(Iterator<T> values) {
    values.forEachRemaining(this);
    return result;
  }

  public R result() {
    return result;
  }
}
