package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;

/** A partition's records, folded into a copy of a zero value. */
public record Fold<T, R>(ZeroValue<R> zero, Function2<R, T, R> add)
    implements PartitionAction<T, R> {
  @Override
  public R apply(Iterator<T> records, RunningTask task) {
    return new Accumulation<>(zero.copy(task), add).addAll(records);
  }
}
