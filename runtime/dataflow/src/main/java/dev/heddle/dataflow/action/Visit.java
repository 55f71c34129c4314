package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.VoidFunction;

/** Runs a function for its effects. */
public final class Visit {
  private Visit() {}

  /** Once for each record. */
  public record Each<T>(VoidFunction<T> function)
      implements PartitionAction<T, Boolean>, Consumer<T> {
    @Override
    public Boolean apply(Iterator<T> records, RunningTask task) {
      records.forEachRemaining(this);
      return true;
    }

    @Override
    public void accept(T record) {
      try {
        function.call(record);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
  }

  /** Once for the partition. */
  public record Whole<T>(VoidFunction<Iterator<T>> function)
      implements PartitionAction<T, Boolean> {
    @Override
    public Boolean apply(Iterator<T> records, RunningTask task) throws Exception {
      function.call(PulledIterator.of(records));
      return true;
    }
  }
}
