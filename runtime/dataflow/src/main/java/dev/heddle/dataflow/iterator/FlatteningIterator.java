package dev.heddle.dataflow.iterator;

import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.jspecify.annotations.Nullable;

/** Gives the records that a function makes of each input record. */
public final class FlatteningIterator<T, R> extends NestedIterator<R> implements Consumer<T> {
  private final Iterator<T> input;
  private final FlatMapFunction<T, R> function;
  private Consumer<? super R> sink = Unchecked.cast(null);
  private boolean exhausted;

  public FlatteningIterator(Iterator<T> input, FlatMapFunction<T, R> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  @Nullable Iterator<R> openNext() {
    exhausted = exhausted || !input.hasNext();
    return exhausted
        ? null
        : Objects.requireNonNull(expand(input.next()), "flatMap gave null, not an iterator");
  }

  @Override
  public void forEachRemaining(Consumer<? super R> target) {
    sink = target;
    finishCurrent(target);
    if (!exhausted) {
      input.forEachRemaining(this);
      exhausted = true;
    }
  }

  @Override
  public void accept(T record) {
    Iterator<R> records = expand(record);
    Consumer<? super R> target = sink;
    while (records.hasNext()) {
      target.accept(records.next());
    }
  }

  private Iterator<R> expand(T record) {
    try {
      return function.call(record);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
