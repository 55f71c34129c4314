package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sends each pair where the partitioner puts its key. */
public class KeyScatter<K, V> implements Shuffle.Scatter<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Partitioner partitioner;

  public KeyScatter(Partitioner partitioner) {
    this.partitioner = partitioner;
  }

  @Override
  public final void write(Iterator<Tuple2<K, V>> records, SegmentWriter out, RunningTask task) {
    records.forEachRemaining(pair -> send(pair._1(), pair._2(), out));
  }

  public final void send(K key, @Nullable Object value, SegmentWriter out) {
    write(place(partitioner, key, out.partitionCount()), key, value, out);
  }

  /** Asks the partitioner, and refuses an answer that is not one of the partitions. */
  public static int place(Partitioner partitioner, @Nullable Object key, int partitions) {
    int partition = partitioner.getPartition(key);
    if (partition < 0 || partition >= partitions) {
      throw new IllegalArgumentException(
          partitioner.getClass().getName()
              + " put a key in partition "
              + partition
              + ", but getPartition must give a number from 0 to "
              + (partitions - 1));
    }
    return partition;
  }

  protected void write(int partition, K key, @Nullable Object value, SegmentWriter out) {
    out.writePair(partition, key, value);
  }
}
