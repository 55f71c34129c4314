package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;

/** Each partition as a function of an input's partition and the split that it came from. */
public final class WithSplitNode<S, T, R> extends Node<R> {
  private static final long serialVersionUID = 1L;

  private final InputNode<S, T> input;
  private final Function2<S, Iterator<T>, Iterator<R>> function;

  public WithSplitNode(InputNode<S, T> input, Function2<S, Iterator<T>, Iterator<R>> function) {
    super(null, input);
    this.input = input;
    this.function = function;
  }

  /** The input's own is not sent once it has been checkpointed. */
  @Override
  protected Object split(int partition) {
    return input.split(partition);
  }

  @Override
  protected Iterator<R> compute(int partition, RunningTask task) throws Exception {
    return PulledIterator.of(
        function.call(
            input.unpack(receivedSplit(partition, task)),
            PulledIterator.of(input.iterator(partition, task))));
  }
}
