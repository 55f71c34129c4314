package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.MappingIterator;
import dev.heddle.dataflow.lineage.Node;
import java.util.Iterator;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import scala.Tuple2;

/** Pairs each record with a number. A partition's numbers begin at its start and rise by a step. */
public final class NumberingNode<T> extends Node<Tuple2<T, Long>> {
  private static final long serialVersionUID = 1L;

  private final transient long[] starts;
  private final boolean consecutive;

  private NumberingNode(long[] starts, boolean consecutive, Node<?>... parents) {
    super(null, parents);
    this.starts = starts;
    this.consecutive = consecutive;
  }

  /**
   * The ancestor whose records Spark counts for the starts: it skips the last maps that are neither
   * cached nor marked for a checkpoint.
   */
  public static Node<?> toCount(Node<?> input, Predicate<Node<?>> marked) {
    Node<?> node = input;
    while (node.storageLevel() == null
        && !marked.test(node)
        && ((node instanceof MapNode<?, ?> map && !map.changesOnlyValues())
            || (node instanceof NumberingNode<?> numbering && numbering.consecutive))) {
      node = node.parents().get(0);
    }
    return node;
  }

  /** The node that was counted for the starts is never read, but its pin joins the stage. */
  public static <T> Node<Tuple2<T, Long>> consecutive(
      Node<T> input, Node<?> counted, long[] starts) {
    return new NumberingNode<>(starts, true, input, counted);
  }

  /** The partitions take turns. */
  public static <T> Node<Tuple2<T, Long>> interleaved(Node<T> input) {
    return new NumberingNode<>(LongStream.range(0, input.partitionCount()).toArray(), false, input);
  }

  @Override
  protected Object split(int partition) {
    return starts[partition];
  }

  @Override
  protected Iterator<Tuple2<T, Long>> compute(int partition, RunningTask task) throws Exception {
    long step = consecutive ? 1 : partitionCount();
    long[] last = {this.<Long>receivedSplit(partition, task) - step};
    return new MappingIterator<>(
        this.<T>parent(0).iterator(partition, task),
        record -> new Tuple2<>(record, last[0] += step));
  }

  @Override
  public boolean sharesParentSplits() {
    return !consecutive;
  }
}
