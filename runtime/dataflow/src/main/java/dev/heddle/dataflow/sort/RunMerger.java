package dev.heddle.dataflow.sort;

import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import scala.Tuple2;

/** Merges sorted runs. Of equal keys, the one from the earlier run comes first. */
final class RunMerger<K, V> implements Iterator<Tuple2<K, V>> {
  private record Head<K, V>(Tuple2<K, V> pair, int run) {}

  private final List<Iterator<Tuple2<K, V>>> runs;
  private final PriorityQueue<Head<K, V>> heads;

  RunMerger(List<Iterator<Tuple2<K, V>>> runs, KeyOrder<K> order) {
    this.runs = runs;
    this.heads =
        new PriorityQueue<>(
            (first, second) -> {
              int byKey = order.compare(first.pair()._1(), second.pair()._1());
              return byKey != 0 ? byKey : Integer.compare(first.run(), second.run());
            });
    for (int run = 0; run < runs.size(); run++) {
      advance(run);
    }
  }

  private void advance(int run) {
    if (runs.get(run).hasNext()) {
      heads.add(new Head<>(runs.get(run).next(), run));
    }
  }

  @Override
  public boolean hasNext() {
    return !heads.isEmpty();
  }

  @Override
  public Tuple2<K, V> next() {
    Head<K, V> head = heads.remove();
    advance(head.run());
    return head.pair();
  }
}
