package org.apache.spark.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentRange;
import org.apache.spark.TaskContext;

/** Lets a task read a shuffle that its RDD depends on. The end of each range is exclusive. */
public interface ShuffleManager {
  default <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle shuffle,
      int firstReducer,
      int endReducer,
      TaskContext task,
      ShuffleReadMetricsReporter reporter) {
    return getReader(shuffle, 0, Integer.MAX_VALUE, firstReducer, endReducer, task, reporter);
  }

  /** Unless the shuffle combines or sorts, the records come by map, and then by reducer. */
  default <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle shuffle,
      int firstMap,
      int endMap,
      int firstReducer,
      int endReducer,
      TaskContext task,
      ShuffleReadMetricsReporter reporter) {
    SegmentRange range = new SegmentRange(firstReducer, endReducer, firstMap, endMap);
    return () -> new ReportedReading<>(shuffle, range, (RunningTask) task, reporter);
  }
}
