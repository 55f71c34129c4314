package dev.heddle.dataflow.iterator;

import dev.heddle.types.language.Unchecked;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.FlatMapFunction;

/** Gives the records that a function makes of each input record. */
public final class FlatteningIterator<T, R> implements Iterator<R>, Consumer<T> {
  private final Iterator<T> input;
  private final FlatMapFunction<T, R> function;
  private Consumer<? super R> sink = Unchecked.cast(null);
  private Iterator<R> current = Collections.emptyIterator();

  public FlatteningIterator(Iterator<T> input, FlatMapFunction<T, R> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public boolean hasNext() {
    while (!current.hasNext()) {
      current = Collections.emptyIterator();
      if (!input.hasNext()) {
        return false;
      }
      current = expand(input.next());
    }
    return true;
  }

  @Override
  public R next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  @Override
  public void forEachRemaining(Consumer<? super R> target) {
    sink = target;
    current.forEachRemaining(target);
    current = Collections.emptyIterator();
    input.forEachRemaining(this);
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
