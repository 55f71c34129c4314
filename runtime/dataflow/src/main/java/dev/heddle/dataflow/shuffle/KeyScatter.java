package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Sends each pair where the partitioner puts its key. */
public final class KeyScatter<K, V> implements Shuffle.Scatter<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;
  private final Partitioner partitioner;
  private int witnessesToSend;

  public KeyScatter(Partitioner partitioner) {
    this.partitioner = partitioner;
  }

  /** For a shuffle whose reader makes a {@link PlacementCheck}. */
  public static <K, V> KeyScatter<K, V> withWitnesses(Partitioner partitioner) {
    KeyScatter<K, V> scatter = new KeyScatter<>(partitioner);
    scatter.witnessesToSend = PlacementCheck.appliesTo(partitioner) ? PlacementCheck.WITNESSES : 0;
    return scatter;
  }

  @Override
  public void write(Iterator<Tuple2<K, V>> records, SegmentWriter out, RunningTask task) {
    records.forEachRemaining(pair -> send(pair._1(), pair._2(), out));
  }

  public void send(K key, @Nullable Object value, SegmentWriter out) {
    int partition = partitioner.getPartition(key);
    if (partition < 0 || partition >= out.partitionCount()) {
      throw new IllegalArgumentException(
          partitioner.getClass().getName()
              + " put a key in partition "
              + partition
              + ", but getPartition must give a number from 0 to "
              + (out.partitionCount() - 1));
    }
    out.writePair(partition, key, value);
    if (witnessesToSend > 0 && !Immutables.includes(key)) {
      witnessesToSend--;
      SegmentWriter aside = out.aside();
      aside.writePair(0, new PlacementCheck.Witness(key, partition), null);
      aside.flush();
    }
  }
}
