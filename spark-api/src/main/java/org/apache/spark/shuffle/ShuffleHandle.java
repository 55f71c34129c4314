package org.apache.spark.shuffle;

import com.google.common.collect.Iterators;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Product2;

/** Names a shuffle to the {@link ShuffleManager}. */
public class ShuffleHandle implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final int shuffleId;
  private final Node<?> received;
  private final @Nullable Comparator<?> order;

  /** The order is that of each reducer's keys, if they are sorted. */
  public ShuffleHandle(int shuffleId, Node<?> received, @Nullable Comparator<?> order) {
    this.shuffleId = shuffleId;
    this.received = received;
    this.order = order;
  }

  public int shuffleId() {
    return shuffleId;
  }

  <K, C> Iterator<Product2<K, C>> read(int from, int until, RunningTask task) {
    Node<Product2<K, C>> reducers = Unchecked.cast(received);
    if (order == null) {
      return new Concatenation<>(until - from, offset -> reducers.iterator(from + offset, task));
    }
    List<Iterator<Product2<K, C>>> runs = new ArrayList<>();
    for (int reducer = from; reducer < until; reducer++) {
      int read = reducer;
      runs.add(new Concatenation<>(1, only -> reducers.iterator(read, task)));
    }
    return Iterators.mergeSorted(
        runs, Comparator.comparing(Product2::_1, Unchecked.<Comparator<K>>cast(order)));
  }
}
