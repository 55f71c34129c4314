package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key, from the partition in which the driver would place it. The result holds
 * one list of values, or no list if the key hashes differently here and so may be in any partition.
 *
 * @param portable whether the hash is that of a {@link HashPartitioner}, or else the key's own
 */
public record Lookup<V>(@Nullable Object key, boolean portable, int hashOnDriver)
    implements PartitionAction<V, List<List<V>>> {
  public static <V> Lookup<V> of(@Nullable Object key, Partitioner partitioner) {
    boolean portable = PlacementCheck.isPortable(partitioner);
    return new Lookup<>(key, portable, PlacementCheck.hash(key, portable));
  }

  @Override
  public List<List<V>> apply(Iterator<V> values, RunningTask task) {
    List<List<V>> found = new ArrayList<>(1);
    if (PlacementCheck.hash(key, portable) == hashOnDriver) {
      found.add(new Collect<V>().apply(values, task));
    }
    return found;
  }
}
