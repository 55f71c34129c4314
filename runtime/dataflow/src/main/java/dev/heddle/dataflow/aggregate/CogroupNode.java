package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** For each key, its values in each of several parents that are partitioned alike. */
final class CogroupNode<K> extends Node<Tuple2<K, List<Iterable<Object>>>> {
  private static final long serialVersionUID = 1L;

  CogroupNode(Partitioner partitioner, Node<?>[] parents) {
    super(partitioner, parents);
  }

  @Override
  protected Iterator<Tuple2<K, List<Iterable<Object>>>> compute(int partition, RunningTask task)
      throws Exception {
    Cogrouping<K> cogrouping = new Cogrouping<>(parentCount(), task, 0);
    for (int input = 0; input < parentCount(); input++) {
      cogrouping.addAll(this.<Tuple2<K, Object>>parent(input).iterator(partition, task));
    }
    return cogrouping.results();
  }
}
