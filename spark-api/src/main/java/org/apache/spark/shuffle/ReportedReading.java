package org.apache.spark.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.storage.SegmentRange;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import scala.Product2;
import scala.collection.AbstractIterator;

/** A reader's pairs. The amounts read are reported when the pairs end, or else with the task. */
final class ReportedReading<K, C> extends AbstractIterator<Product2<K, C>> {
  private final Iterator<Product2<K, C>> pairs;
  private final Report report;

  ReportedReading(
      ShuffleHandle shuffle,
      SegmentRange range,
      RunningTask task,
      ShuffleReadMetricsReporter reporter) {
    this.report = new Report(task.metrics(), reporter);
    task.atEnd(report);
    this.pairs = shuffle.read(range, task, report.counts);
  }

  @Override
  public boolean hasNext() {
    if (pairs.hasNext()) {
      return true;
    }
    report.run();
    return false;
  }

  @Override
  public Product2<K, C> next() {
    return pairs.next();
  }

  /** A separate object, so that the task, which keeps it to the end, holds no reader's buffers. */
  private static final class Report implements Runnable {
    private final TaskMetrics counts = new TaskMetrics();
    private final TaskMetrics task;
    private final ShuffleReadMetricsReporter reporter;
    private boolean made;

    Report(TaskMetrics task, ShuffleReadMetricsReporter reporter) {
      this.task = task;
      this.reporter = reporter;
    }

    @Override
    public void run() {
      if (made) {
        return;
      }
      made = true;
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
}
