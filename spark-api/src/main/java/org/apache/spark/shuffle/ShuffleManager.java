package org.apache.spark.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.types.bridge.ScalaIterators;
import org.apache.spark.TaskContext;

/** Lets a task read a shuffle that its RDD depends on. */
public interface ShuffleManager {
  /** Reads the reducers from one up to another, which is left out. */
  default <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle shuffle,
      int from,
      int until,
      TaskContext task,
      ShuffleReadMetricsReporter metrics) {
    return () ->
        ScalaIterators.toScala(
            PulledIterator.of(shuffle.<K, C>read(from, until, (RunningTask) task)));
  }
}
