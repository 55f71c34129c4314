package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import java.io.Serializable;
import java.util.Iterator;

/** What a job does with each partition. The result goes to the driver. */
public interface PartitionAction<T, R> extends Serializable {
  R apply(Iterator<T> records, RunningTask task) throws Exception;
}
