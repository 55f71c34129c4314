package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** All the records of a partition. */
public record Collect<T>() implements PartitionAction<T, List<T>> {
  @Override
  public List<T> apply(Iterator<T> records, RunningTask task) {
    List<T> all = new ArrayList<>();
    records.forEachRemaining(all::add);
    return all;
  }
}
