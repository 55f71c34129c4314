package dev.heddle.api.lineage;

import dev.heddle.dataflow.codec.AsRecord;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.InputNode;
import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Reads;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.HadoopPartition;
import org.apache.spark.rdd.NewHadoopPartition;
import org.jspecify.annotations.Nullable;

/**
 * A partition of a built-in RDD. When a closure carries it to a task, it takes along the splits of
 * its sources.
 */
public final class NodePartition implements Partition {
  private static final long serialVersionUID = 1L;

  /** Set during {@link #encode}, to collect the built-in partitions that the plan must serve. */
  private static final ThreadLocal<Node.@Nullable PartitionVisitor> PLAN = new ThreadLocal<>();

  private final transient @Nullable Node<?> node;
  private final int index;
  private final @Nullable AsRecord<List<Object>> splits;

  private NodePartition(
      @Nullable Node<?> node, int index, @Nullable AsRecord<List<Object>> splits) {
    this.node = node;
    this.index = index;
    this.splits = splits;
  }

  public static Partition[] allOf(Node<?> node) {
    Partition[] partitions = new Partition[node.partitionCount()];
    Node<?> onDriver = TaskContext.get() == null ? node : null;
    Node<?> source = onDriver == null ? null : sourceOf(node);
    Arrays.setAll(partitions, index -> new NodePartition(onDriver, index, null).showing(source));
    return partitions;
  }

  /** The ancestor whose splits this node's RDD would reuse on Spark, or else the node itself. */
  static Node<?> sourceOf(Node<?> node) {
    Node<?> source = node;
    while (source.sharesParentSplits()) {
      source = source.parents().get(0);
    }
    return source;
  }

  /** Wraps this in a Hadoop partition, where programs look for the source's split. */
  private Partition showing(@Nullable Node<?> source) {
    if (!(source instanceof InputNode<?, ?> input)) {
      return this;
    }
    Writable split = input.hadoopSplit(index);
    if (split == null) {
      return this;
    }
    SplitPartition shown =
        input instanceof NewApiInputNode
            ? new NewHadoopPartition(
                input.id(), index, (org.apache.hadoop.mapreduce.InputSplit) split)
            : new HadoopPartition(input.id(), index, (InputSplit) split);
    return shown.standingFor(this);
  }

  @Override
  public int index() {
    return index;
  }

  /** Computes a partition of a node, when the program's own code asks for it within a task. */
  public static <T> Iterator<T> open(Node<T> node, Partition partition, RunningTask task) {
    Node<?> source = node;
    if ((partition instanceof SplitPartition shown ? shown.listed : partition)
        instanceof NodePartition sent) {
      task.splits().addAll(sent.splits == null ? List.of() : sent.splits.value());
    } else {
      source = sourceOf(node);
    }
    if (source instanceof ProgramNode<?> own) {
      own.use(partition);
    }
    try {
      return PulledIterator.of(node.iterator(partition.index(), task));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Serializes a program's partition, and tells the visitor the built-in ones that it holds. */
  static byte[] encode(Partition partition, Codecs codecs, Node.PartitionVisitor held) {
    PLAN.set(held);
    try {
      return codecs.encodeClosure(partition);
    } finally {
      PLAN.remove();
    }
  }

  private Object writeReplace() {
    if (node == null) {
      return this;
    }
    Node.PartitionVisitor plan = PLAN.get();
    if (plan != null) {
      plan.visit(node, index);
      return new NodePartition(null, index, null);
    }
    List<Object> needed = new ArrayList<>();
    new Reads(node)
        .visit(
            index,
            (source, partition, split, hosts) -> {
              if (split != null) {
                Collections.addAll(needed, source.id(), partition, split);
              }
            });
    return new NodePartition(null, index, new AsRecord<>(needed));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof NodePartition partition
            && node != null
            && partition.node == node
            && partition.index == index);
  }

  @Override
  public int hashCode() {
    return index;
  }
}
