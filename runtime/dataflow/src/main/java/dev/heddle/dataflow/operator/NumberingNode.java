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
   * The ancestor whose records Spark counts to find each partition's first number. Spark skips the
   * trailing maps that are neither cached nor marked for a checkpoint.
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

  /**
   * Numbers the records consecutively. {@code counted} is never read: it is a parent only so that
   * its {@code PinnedNode} is part of the stage.
   */
  public static <T> Node<Tuple2<T, Long>> consecutive(
      Node<T> input, Node<?> counted, long[] starts) {
    return new NumberingNode<>(starts, true, input, counted);
  }

  /** Of n partitions, partition k gives the numbers k, k + n, k + 2n and so on. */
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
