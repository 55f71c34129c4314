package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.storage.SegmentReader;
import java.io.IOException;

/**
 * The records for a range of reducers. Segments from map attempts that the driver did not accept
 * are skipped.
 */
final class ShuffleReader<T> extends SegmentReader<T> {
  private final SegmentMerge segments;
  private final RunningTask task;
  private final TaskMetrics counts;
  private final boolean countsRecords;
  private long counted;

  ShuffleReader(
      SegmentMerge segments, RunningTask task, TaskMetrics counts, boolean countsRecords) {
    super(segments, task.storage().codec());
    this.segments = segments;
    this.task = task;
    this.counts = counts;
    this.countsRecords = countsRecords;
  }

  @Override
  protected boolean accept(int producer, long attempt, int length) {
    task.killTaskIfInterrupted();
    if (!segments.isAccepted(producer, attempt)) {
      return false;
    }
    counts.shuffleReadBytes += length;
    counts.shuffleReadSegments++;
    return true;
  }

  @Override
  protected void ended() {
    counts.shuffleReadRecords += countsRecords ? recordsRead() - counted : 0;
    counted = recordsRead();
  }

  @Override
  protected RuntimeException unreadable(IOException cause) {
    return task.fail(segments.blame(cause));
  }
}
