package dev.heddle.dataflow.iterator;

import dev.heddle.types.bridge.KnownSize;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Stands between the engine's iterators and the program's, and calls only {@code hasNext} and
 * {@code next}, as Spark does. The engine's {@code forEachRemaining} does not let its consumer
 * touch the iterator, and a program's {@code forEachRemaining} may disagree with its {@code next}.
 */
public final class PulledIterator<T> implements Iterator<T>, KnownSize {
  private final Iterator<T> records;

  private PulledIterator(Iterator<T> records) {
    this.records = records;
  }

  public static <T> Iterator<T> of(Iterator<T> records) {
    return records instanceof PulledIterator || ScalaIterators.isScala(records)
        ? records
        : new PulledIterator<>(records);
  }

  @Override
  public boolean hasNext() {
    return records.hasNext();
  }

  @Override
  public T next() {
    return records.next();
  }

  /** Overridden to save the inherited loop's two extra calls for each record. */
  @Override
  public void forEachRemaining(Consumer<? super T> sink) {
    while (records.hasNext()) {
      sink.accept(records.next());
    }
  }

  @Override
  public int knownSize() {
    return KnownSize.of(records);
  }
}
