package dev.heddle.dataflow.iterator;

import dev.heddle.types.language.Unchecked;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** Whole partitions one after another, each opened only when the one before has ended. */
public final class Concatenation<T> implements Iterator<T> {
  /** Opens the part with a given number. */
  public interface Parts<T> {
    Iterator<T> open(int number) throws Exception;
  }

  private final int count;
  private final Parts<T> parts;
  private int opened;
  private Iterator<T> current = Collections.emptyIterator();

  public Concatenation(int count, Parts<T> parts) {
    this.count = count;
    this.parts = parts;
  }

  @Override
  public boolean hasNext() {
    while (!current.hasNext()) {
      if (!openNext()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  @Override
  public void forEachRemaining(Consumer<? super T> sink) {
    do {
      current.forEachRemaining(sink);
    } while (openNext());
  }

  private boolean openNext() {
    current = Collections.emptyIterator();
    if (opened == count) {
      return false;
    }
    try {
      current = parts.open(opened++);
      return true;
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
