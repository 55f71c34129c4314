package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import scala.Tuple2;

/** Pairs each record with a number. A partition's numbers begin at its start and rise by a step. */
public final class NumberingNode<T> extends Node<Tuple2<T, Long>> {
  private static final long serialVersionUID = 1L;

  private final transient long[] starts;
  private final long step;

  public NumberingNode(Node<T> parent, long[] starts, long step) {
    super(null, parent);
    this.starts = starts;
    this.step = step;
  }

  @Override
  protected Object split(int partition) {
    return starts[partition];
  }

  @Override
  protected Iterator<Tuple2<T, Long>> compute(int partition, RunningTask task) throws Exception {
    long[] last = {this.<Long>receivedSplit(partition, task) - step};
    return new MappingIterator<>(
        this.<T>parent(0).iterator(partition, task),
        record -> new Tuple2<>(record, last[0] += step));
  }
}
