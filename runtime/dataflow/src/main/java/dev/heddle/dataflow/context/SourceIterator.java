package dev.heddle.dataflow.context;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** Reads records already in memory, and stops if the task is killed. */
public final class SourceIterator<T> implements Iterator<T> {
  private final List<T> records;
  private final RunningTask task;
  private int position;

  public SourceIterator(List<T> records, RunningTask task) {
    this.records = records;
    this.task = task;
  }

  @Override
  public boolean hasNext() {
    task.killTaskIfInterrupted();
    return position < records.size();
  }

  @Override
  public T next() {
    if (position == records.size()) {
      throw new NoSuchElementException();
    }
    return records.get(position++);
  }

  @Override
  public void forEachRemaining(Consumer<? super T> sink) {
    while (hasNext()) {
      sink.accept(records.get(position++));
    }
  }
}
