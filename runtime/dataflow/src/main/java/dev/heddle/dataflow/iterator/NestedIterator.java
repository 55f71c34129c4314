package dev.heddle.dataflow.iterator;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The records of one inner iterator after another. An inner iterator's {@code hasNext} is called
 * only once for each record, since a program's iterator may advance a cursor there.
 */
abstract class NestedIterator<R> implements Iterator<R> {
  private Iterator<R> current = Collections.emptyIterator();
  private boolean ready;

  /** Gives null when there are no more. */
  abstract @Nullable Iterator<R> openNext();

  @Override
  public final boolean hasNext() {
    while (!ready) {
      ready = current.hasNext();
      if (!ready) {
        current = Collections.emptyIterator();
        Iterator<R> opened = openNext();
        if (opened == null) {
          return false;
        }
        current = opened;
      }
    }
    return true;
  }

  @Override
  public final R next() {
    if (!ready && !hasNext()) {
      throw new NoSuchElementException();
    }
    ready = false;
    return current.next();
  }

  /** Pushes what is left of the inner iterator that is open. */
  final void finishCurrent(Consumer<? super R> sink) {
    if (ready) {
      sink.accept(next());
    }
    while (current.hasNext()) {
      sink.accept(current.next());
    }
    current = Collections.emptyIterator();
  }
}
