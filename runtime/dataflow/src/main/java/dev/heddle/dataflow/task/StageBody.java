package dev.heddle.dataflow.task;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.MapOutput;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.ReducerSizes;
import dev.heddle.dataflow.storage.SegmentStore;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/**
 * A stage as executors get it.
 *
 * @param nodes parents first, so that serializing one never descends into another
 * @param action applied to the last node's partition
 */
record StageBody(Node<?>[] nodes, PartitionAction<?, ?> action) implements Serializable {
  /** The action of a map stage. */
  record WriteShuffle<T>(Shuffle shuffle, Shuffle.MapSide<T> mapSide)
      implements PartitionAction<T, TaskOutcome> {
    @Override
    public TaskOutcome apply(Iterator<T> records, RunningTask task) throws Exception {
      SegmentStore store = task.services().shuffleStore(shuffle.id(), shuffle.reducers());
      MapOutput output = mapSide.write(records, shuffle, store, task);
      Shuffle.Observer observer = shuffle.observer();
      if (observer != null) {
        observer.accept(output, task);
      }
      // These replace whatever the observer has added.
      task.metrics().shuffleWriteBytes = output.bytes();
      task.metrics().shuffleWriteRecords = output.records();
      task.metrics().shuffleWriteNanos = output.writeNanos();
      Shuffle.Rounding rounding = shuffle.rounding();
      List<byte[]> sizes =
          rounding == null
              ? List.of()
              : List.of(
                  ReducerSizes.encode(output.records(), rounding.apply(output.bytesByReducer())));
      return new TaskOutcome.Succeeded(sizes, output.checksum(), new byte[0]);
    }
  }
}
