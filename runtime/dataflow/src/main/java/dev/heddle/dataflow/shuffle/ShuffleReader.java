package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentReader;
import java.io.IOException;

/**
 * The records for one reducer. Segments from map attempts that the driver did not accept are
 * skipped.
 */
final class ShuffleReader<T> extends SegmentReader<T> {
  private final SegmentMerge segments;
  private final RunningTask task;
  private long counted;

  ShuffleReader(SegmentMerge segments, RunningTask task) {
    super(segments, task.storage().codec());
    this.segments = segments;
    this.task = task;
  }

  @Override
  protected boolean accept(int producer, long attempt, int length) {
    task.killTaskIfInterrupted();
    if (segments.outputs().attemptIds()[producer] != attempt) {
      return false;
    }
    task.metrics().shuffleReadBytes += length;
    task.metrics().shuffleReadSegments++;
    return true;
  }

  @Override
  protected void ended() {
    task.metrics().shuffleReadRecords += recordsRead() - counted;
    counted = recordsRead();
  }

  @Override
  protected RuntimeException unreadable(IOException cause) {
    return task.fail(segments.blame(cause));
  }
}
