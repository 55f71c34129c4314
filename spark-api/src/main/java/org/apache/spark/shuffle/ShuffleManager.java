package org.apache.spark.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;

/** Lets a task read a shuffle that its RDD depends on. The end of each range is left out. */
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
    RunningTask running = (RunningTask) task;
    return () -> {
      TaskMetrics counts = new TaskMetrics();
      running.atEnd(() -> report(counts, running.metrics(), reporter));
      return ScalaIterators.toScala(PulledIterator.of(shuffle.<K, C>read(range, running, counts)));
    };
  }

  private static void report(
      TaskMetrics counts, TaskMetrics task, ShuffleReadMetricsReporter reporter) {
    task.addShuffleReads(counts);
    reporter.incRecordsRead(counts.shuffleReadRecords);
    reporter.incRemoteBytesRead(counts.shuffleRemoteBytes);
    reporter.incLocalBytesRead(Math.max(0, counts.shuffleReadBytes - counts.shuffleRemoteBytes));
    reporter.incRemoteBlocksFetched(counts.shuffleRemoteSegments);
    reporter.incLocalBlocksFetched(
        Math.max(0, counts.shuffleReadSegments - counts.shuffleRemoteSegments));
    reporter.incFetchWaitTime(TimeUnit.NANOSECONDS.toMillis(counts.fetchWaitNanos));
  }
}
