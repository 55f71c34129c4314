package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The least records of a partition, in order. The limit is at least 1. */
public record Least<T>(int limit, Comparator<T> order) implements PartitionAction<T, List<T>> {
  @Override
  public List<T> apply(Iterator<T> records, RunningTask task) {
    Selection selection = newSelection();
    records.forEachRemaining(selection);
    return selection.sorted();
  }

  public Least<T>.Selection newSelection() {
    return new Selection();
  }

  /** Gathers up to twice the limit and then drops half, so most records cost one comparison. */
  public final class Selection implements Consumer<T> {
    private final List<T> kept = new ArrayList<>();
    private boolean full;

    @Override
    public void accept(T record) {
      if (!full || order.compare(record, kept.get(limit - 1)) < 0) {
        kept.add(record);
        if (kept.size() / 2 >= limit) {
          sorted();
          full = true;
        }
      }
    }

    public List<T> sorted() {
      kept.sort(order);
      kept.subList(Math.min(limit, kept.size()), kept.size()).clear();
      return kept;
    }
  }
}
