package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.sampling.XorShiftRandom;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.util.Iterator;
import java.util.function.Consumer;

/** Deals records out in turn, from a start that depends only on the partition. */
public record RoundRobin<T>() implements Shuffle.Scatter<T> {
  public static <T> Node<T> repartition(Node<T> input, int partitions) {
    return new ShuffledNode<>(new Shuffle(input, partitions, new RoundRobin<>()), null);
  }

  /** The partition before the one that a task deals to first. */
  public static int start(int partition, int partitions) {
    return new XorShiftRandom(partition).nextInt(partitions);
  }

  @Override
  public void write(Iterator<T> records, SegmentWriter out, RunningTask task) {
    int count = out.partitionCount();
    records.forEachRemaining(
        new Consumer<T>() {
          private int target = start(task.partitionId(), count);

          @Override
          public void accept(T record) {
            target = target + 1 == count ? 0 : target + 1;
            out.write(target, record);
          }
        });
  }
}
