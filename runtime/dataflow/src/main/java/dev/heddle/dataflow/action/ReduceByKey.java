package dev.heddle.dataflow.action;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** A partition's values merged by key, in a map on the heap. */
public record ReduceByKey<K, V>(Function2<V, V, V> merge)
    implements PartitionAction<Tuple2<K, V>, Map<K, V>> {
  @Override
  public Map<K, V> apply(Iterator<Tuple2<K, V>> pairs, RunningTask task) throws Exception {
    Map<K, V> merged = new HashMap<>();
    while (pairs.hasNext()) {
      Tuple2<K, V> pair = pairs.next();
      add(merged, pair._1(), pair._2());
    }
    return merged;
  }

  public void addAll(Map<K, V> merged, Map<K, V> more) throws Exception {
    for (Map.Entry<K, V> entry : more.entrySet()) {
      add(merged, entry.getKey(), entry.getValue());
    }
  }

  private void add(Map<K, V> merged, K key, V value) throws Exception {
    V earlier = merged.get(key);
    merged.put(key, earlier == null ? value : merge.call(earlier, value));
  }
}
