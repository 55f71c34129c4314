package dev.heddle.dataflow.iterator;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** One record, a number of times. */
public final class Copies<T> implements Iterator<T> {
  private final T record;
  private long remaining;

  public Copies(T record, long count) {
    this.record = record;
    this.remaining = count;
  }

  @Override
  public boolean hasNext() {
    return remaining > 0;
  }

  @Override
  public T next() {
    if (remaining <= 0) {
      throw new NoSuchElementException();
    }
    remaining--;
    return record;
  }
}
