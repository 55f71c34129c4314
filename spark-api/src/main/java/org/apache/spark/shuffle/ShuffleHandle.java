package org.apache.spark.shuffle;

import com.google.common.collect.Iterators;
import dev.heddle.api.lineage.Exchange;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import scala.Product2;

/** Names a shuffle to the {@link ShuffleManager}. */
public class ShuffleHandle implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final int shuffleId;
  private final Node<?> sent;
  private final Node<?> received;
  private final Exchange<?, ?, ?> exchange;

  /** The nodes are those that the exchange made. */
  public ShuffleHandle(int shuffleId, Node<?> sent, Node<?> received, Exchange<?, ?, ?> exchange) {
    this.shuffleId = shuffleId;
    this.sent = sent;
    this.received = received;
    this.exchange = exchange;
  }

  public int shuffleId() {
    return shuffleId;
  }

  <K, C> Iterator<Product2<K, C>> read(SegmentRange range, RunningTask task, TaskMetrics counts) {
    int first = range.firstPartition();
    Node<?> source = received;
    // Once a checkpoint has replaced the node, it is no longer a ShuffledNode.
    if (sent instanceof ShuffledNode<?> shuffled) {
      if (sent == received) {
        return Unchecked.cast(shuffled.read(range, task, counts));
      }
      source =
          exchange.receive(
              shuffled.ofMaps(
                  range.firstProducer(), range.endProducer(), exchange.partitioner(), counts));
    }
    Node<Product2<K, C>> reducers = Unchecked.cast(source);
    Exchange.Sorting<K> sorting = Unchecked.cast(exchange.sorting());
    if (sorting == null) {
      return new Concatenation<>(
          range.partitions(), offset -> reducers.iterator(first + offset, task));
    }
    List<Iterator<Product2<K, C>>> runs = new ArrayList<>();
    for (int reducer = first; reducer < range.endPartition(); reducer++) {
      int read = reducer;
      runs.add(new Concatenation<>(1, only -> reducers.iterator(read, task)));
    }
    return Iterators.mergeSorted(runs, Comparator.comparing(Product2::_1, sorting.comparator()));
  }
}
