package dev.heddle.dataflow.stream;

import dev.heddle.dataflow.context.TaskMetrics;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import scala.Product2;
import scala.Tuple2;

/** How pairs are laid out in the streams from maps to reducers. */
public interface StreamFormat<K, V> extends Serializable {
  /** Puts each pair in the stream of its key's reducer, and gives the number of pairs. */
  long write(Iterator<? extends Product2<K, V>> pairs, Partitioner partitioner, BlockWriter out);

  /** Counts the pairs in {@code counts} as it goes. It may reuse a pair, its key and its value. */
  Iterator<Tuple2<K, V>> read(BlockReader in, TaskMetrics counts);
}
