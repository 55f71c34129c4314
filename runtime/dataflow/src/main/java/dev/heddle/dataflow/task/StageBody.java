package dev.heddle.dataflow.task;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.io.Serializable;
import java.util.Iterator;

/**
 * A stage as executors get it.
 *
 * @param nodes parents first, so that serializing one never descends into another
 * @param action applied to the last node's partition
 */
record StageBody(Node<?>[] nodes, PartitionAction<?, ?> action) implements Serializable {
  /** The action of a map stage. Its result is the checksum of its output. */
  record WriteShuffle<T>(Shuffle shuffle, Shuffle.Scatter<T> scatter)
      implements PartitionAction<T, Long> {
    @Override
    public Long apply(Iterator<T> records, RunningTask task) throws Exception {
      SegmentWriter out =
          task.services()
              .shuffles()
              .computeIfAbsent(shuffle.id(), id -> task.storage().newStore(shuffle.reducers()))
              .newWriter(task.partitionId(), task.taskAttemptId());
      scatter.write(records, out, task);
      out.flush();
      task.metrics().shuffleWriteBytes = out.bytes();
      task.metrics().shuffleWriteRecords = out.records();
      task.metrics().shuffleWriteNanos = out.writeNanos();
      return out.checksum();
    }
  }
}
