package dev.heddle.dataflow.iterator;

import java.util.Iterator;

/**
 * Stands between the engine's iterators and the program's, and calls only {@code hasNext} and
 * {@code next}, as Spark does. The engine's {@code forEachRemaining} does not allow its consumer to
 * touch the iterator, and the program's may disagree with its {@code next}.
 */
public final class PulledIterator<T> implements Iterator<T> {
  private final Iterator<T> records;

  public PulledIterator(Iterator<T> records) {
    this.records = records;
  }

  @Override
  public boolean hasNext() {
    return records.hasNext();
  }

  @Override
  public T next() {
    return records.next();
  }
}
