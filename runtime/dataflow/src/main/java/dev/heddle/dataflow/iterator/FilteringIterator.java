package dev.heddle.dataflow.iterator;

import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the records that pass a test. */
public final class FilteringIterator<T> implements Iterator<T>, Consumer<T> {
  private final Iterator<T> input;
  private final Function<T, Boolean> test;
  private Consumer<? super T> sink = Unchecked.cast(null);
  private @Nullable T found;
  private boolean hasFound;

  public FilteringIterator(Iterator<T> input, Function<T, Boolean> test) {
    this.input = input;
    this.test = test;
  }

  @Override
  public boolean hasNext() {
    while (!hasFound && input.hasNext()) {
      T record = input.next();
      found = record;
      hasFound = passes(record);
    }
    return hasFound;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    hasFound = false;
    return Unchecked.cast(found);
  }

  @Override
  public void forEachRemaining(Consumer<? super T> target) {
    if (hasFound) {
      target.accept(next());
    }
    sink = target;
    input.forEachRemaining(this);
  }

  @Override
  public void accept(T record) {
    if (passes(record)) {
      sink.accept(record);
    }
  }

  private boolean passes(T record) {
    try {
      return test.call(record);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
