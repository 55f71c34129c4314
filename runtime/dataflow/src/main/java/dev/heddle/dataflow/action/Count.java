package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Iterator;
import java.util.function.Consumer;

/** The number of records in a partition. */
public record Count<T>() implements PartitionAction<T, Long> {
  @Override
  public Long apply(Iterator<T> records, RunningTask task) {
    Counter counter = new Counter();
    records.forEachRemaining(counter);
    return counter.count;
  }

  private static final class Counter implements Consumer<Object> {
    long count;

    @Override
    public void accept(Object record) {
      count++;
    }
  }
}
