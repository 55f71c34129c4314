package org.apache.spark;

import scala.collection.AbstractIterator;

/** Gives another iterator's records, and stops if the task is killed. */
public class InterruptibleIterator<T> extends AbstractIterator<T> {
  private final TaskContext context;
  private final scala.collection.Iterator<T> delegate;

  public InterruptibleIterator(TaskContext context, scala.collection.Iterator<T> delegate) {
    this.context = context;
    this.delegate = delegate;
  }

  public TaskContext context() {
    return context;
  }

  public scala.collection.Iterator<T> delegate() {
    return delegate;
  }

  @Override
  public boolean hasNext() {
    context.killTaskIfInterrupted();
    return delegate.hasNext();
  }

  @Override
  public T next() {
    return delegate.next();
  }
}
