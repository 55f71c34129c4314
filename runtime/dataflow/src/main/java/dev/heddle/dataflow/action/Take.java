package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The first records of a partition. The others are not computed. */
public record Take<T>(int limit) implements PartitionAction<T, List<T>> {
  @Override
  public List<T> apply(Iterator<T> records, RunningTask task) {
    List<T> taken = new ArrayList<>();
    while (taken.size() < limit && records.hasNext()) {
      taken.add(records.next());
    }
    return taken;
  }
}
