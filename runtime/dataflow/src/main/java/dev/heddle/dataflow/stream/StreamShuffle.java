package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.combine.CombineNode;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.lineage.MapOutput;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The two sides of a shuffle whose pairs go in a {@link StreamFormat}. */
public final class StreamShuffle {
  private StreamShuffle() {}

  /**
   * The aggregator, if there is one, combines values before they are sent. Without one, the pairs
   * may be any {@code Product2}.
   */
  public static <K, V, C> ShuffledNode<Tuple2<K, C>> send(
      Node<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      @Nullable Aggregator<V, C> aggregator,
      StreamFormat<K, C> format,
      BlockCodec codec) {
    return new ShuffledNode<>(
        new Shuffle(
            pairs,
            partitioner.numPartitions(),
            new Sending<>(partitioner, aggregator, format, codec)),
        partitioner,
        new Receiving<>(format, codec));
  }

  private record Sending<K, V, C>(
      Partitioner partitioner,
      @Nullable Aggregator<V, C> aggregator,
      StreamFormat<K, C> format,
      BlockCodec codec)
      implements Shuffle.MapSide<Tuple2<K, V>> {
    @Override
    public MapOutput write(
        Iterator<Tuple2<K, V>> pairs, Shuffle shuffle, SegmentStore store, RunningTask task) {
      BlockWriter out =
          new BlockWriter(
              codec,
              store.newWriter(task.partitionId(), task.taskAttemptId(), false),
              task.memory());
      Iterator<Tuple2<K, C>> sent =
          aggregator == null ? Unchecked.cast(pairs) : CombineNode.combine(pairs, aggregator, task);
      return out.finish(format.write(sent, partitioner, out));
    }
  }

  private record Receiving<K, C>(StreamFormat<K, C> format, BlockCodec codec)
      implements ShuffledNode.Unpacking<Tuple2<K, C>> {
    @Override
    public Iterator<Tuple2<K, C>> unpack(SegmentReader<Object> stored, TaskMetrics counts) {
      return format.read(new BlockReader(stored, codec), counts);
    }
  }
}
