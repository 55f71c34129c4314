package dev.heddle.dataflow.action;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * The least records of a partition, in order. The limit is at least 1. Guava selects and merges
 * them, as it does for Spark, so that the same records win a tie.
 */
public record Least<T>(int limit, Comparator<T> order) implements PartitionAction<T, List<T>> {
  @Override
  public List<T> apply(Iterator<T> records, RunningTask task) {
    // Guava sets aside room for twice the limit, however few records there are.
    List<T> first = new Take<T>(limit).apply(records, task);
    if (first.size() < limit) {
      first.sort(order);
      return first;
    }
    Iterator<T> all = new Concatenation<>(2, part -> part == 0 ? first.iterator() : records);
    return new ArrayList<>(Ordering.from(order).leastOf(all, limit));
  }

  /** Merges the results of this action. */
  public List<T> merge(List<T> first, List<T> second) {
    return Lists.newArrayList(
        Iterables.limit(Iterables.mergeSorted(List.of(first, second), order), limit));
  }
}
