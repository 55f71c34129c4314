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
    int partition = partitioner.getPartition(key);
    if (partition < 0 || partition >= out.partitionCount()) {
      throw new IllegalArgumentException(
          partitioner.getClass().getName()
              + " put a key in partition "
              + partition
              + ", but getPartition must give a number from 0 to "
              + (out.partitionCount() - 1));
    }
    write(partition, key, value, out);
  }

  protected void write(int partition, K key, @Nullable Object value, SegmentWriter out) {
    out.writePair(partition, key, value);
  }
}
