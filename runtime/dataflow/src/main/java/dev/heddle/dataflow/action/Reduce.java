package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.Function2;

/** A partition's records merged into one, in a list that is empty if the partition is. */
public record Reduce<T>(Function2<T, T, T> merge) implements PartitionAction<T, List<T>> {
  @Override
  public List<T> apply(Iterator<T> records, RunningTask task) {
    List<T> result = new ArrayList<>(1);
    if (records.hasNext()) {
      result.add(new Accumulation<>(records.next(), merge).addAll(records));
    }
    return result;
  }

  /** The greater or the lesser of two records. The first wins a tie. */
  public record Extreme<T>(Comparator<T> order, boolean greatest) implements Function2<T, T, T> {
    @Override
    public T call(T first, T second) {
      int comparison = order.compare(first, second);
      return (greatest ? comparison >= 0 : comparison <= 0) ? first : second;
    }
  }

  /** Merges the results of this action. */
  public record Partials<T>(Function2<T, T, T> merge)
      implements Function2<List<T>, List<T>, List<T>> {
    @Override
    public List<T> call(List<T> first, List<T> second) throws Exception {
      if (first.isEmpty() || second.isEmpty()) {
        return first.isEmpty() ? second : first;
      }
      first.set(0, merge.call(first.get(0), second.get(0)));
      return first;
    }
  }
}
