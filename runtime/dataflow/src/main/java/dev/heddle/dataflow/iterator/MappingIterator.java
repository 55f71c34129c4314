package dev.heddle.dataflow.iterator;

import dev.heddle.types.bridge.KnownSize;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function;

/** Applies a function to each record. */
public final class MappingIterator<T, R> implements Iterator<R>, Consumer<T>, KnownSize {
  private final Iterator<T> input;
  private final Function<T, R> function;
  private Consumer<? super R> sink = Unchecked.cast(null);

  public MappingIterator(Iterator<T> input, Function<T, R> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public boolean hasNext() {
    return input.hasNext();
  }

  @Override
  public R next() {
    try {
      return function.call(input.next());
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Pushing a record costs one call in each operator, where pulling it costs two. */
  @Override
  public void forEachRemaining(Consumer<? super R> target) {
    sink = target;
    input.forEachRemaining(this);
  }

  @Override
  public void accept(T record) {
    try {
      sink.accept(function.call(record));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public int knownSize() {
    return KnownSize.of(input);
  }
}
