package dev.heddle.api.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.BarrierNode;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.HadoopPartition;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Holds an RDD of the program's own class, and calls its {@code compute}. */
public final class ProgramNode<T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** Spark's notations for an executor on a host, and for a host's HDFS cache. */
  private static final Pattern QUALIFIED = Pattern.compile("executor_([^_]*)_.*|hdfs_cache_(.*)");

  private final RDD<T> rdd;

  /** The partition objects that the task's code has passed, which may differ from the driver's. */
  private final Map<Integer, Partition> asked = new HashMap<>();

  private ProgramNode(RDD<T> rdd, List<Node<?>> parents) {
    super(partitionerOf(rdd), parents.toArray(new Node<?>[0]));
    this.rdd = rdd;
  }

  /** The operator is what a subclass of a built-in RDD reaches through {@code super.compute}. */
  public static <T> Node<T> of(RDD<T> rdd, @Nullable Node<T> operator) {

    List<Node<?>> parents = new ArrayList<>();
    for (Dependency<?> dependency : ScalaCollections.toJava(rdd.dependencies())) {
      if (dependency instanceof ShuffleDependency<?, ?, ?> shuffle) {
        parents.add(shuffle.received());
      } else {

        parents.add(dependency.rdd().node());
      }
    }
    if (operator != null) {
      parents.add(operator);
    }
    Node<T> own = new ProgramNode<>(rdd, parents);
    return rdd.isBarrier_() && !followsBarrier(rdd) ? new BarrierNode<>(own) : own;
  }

  public static boolean followsBarrier(RDD<?> rdd) {
    return ScalaCollections.toJava(rdd.dependencies()).stream()
        .anyMatch(
            dependency ->
                dependency instanceof NarrowDependency
                    && BarrierNode.isInStageOf(dependency.rdd().node()));
  }

  private static @Nullable Partitioner partitionerOf(RDD<?> rdd) {
    Option<Partitioner> given = rdd.partitioner();
    return given == null || given.isEmpty() ? null : given.get();
  }

  @Override
  protected int countPartitions() {
    return rdd.getNumPartitions();
  }

  @Override
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    for (Dependency<?> dependency : ScalaCollections.toJava(rdd.dependencies())) {
      if (dependency instanceof NarrowDependency<?> narrow) {
        Node<?> parent = narrow.rdd().node();
        for (Object input : ScalaCollections.toJava(narrow.getParents(partition))) {
          if ((Integer) input < parent.partitionCount()) {
            visitor.visit(parent, (Integer) input);
          }
        }
      }
    }
  }

  /** A partition is serialized as a closure is, whatever the serializer for records. */
  @Override
  protected Object split(int partition, PartitionVisitor named) {
    return NodePartition.encode(
        rdd.partitions()[partition], rdd.application().driver().codecs(), named);
  }

  @Override
  protected List<String> preferredHosts(int partition) {
    List<String> hosts =
        ScalaCollections.toJava(rdd.preferredLocations(rdd.partitions()[partition]));
    hosts.replaceAll(location -> QUALIFIED.matcher(location).replaceFirst("$1$2"));
    return hosts;
  }

  @Override
  public @Nullable String inputFile(int partition) {
    return rdd.partitions()[partition] instanceof HadoopPartition shown
            && shown.inputSplit().value() instanceof FileSplit split
        ? split.getPath().toString()
        : null;
  }

  @Override
  public boolean sharesParentSplits() {
    return false;
  }

  void use(Partition partition) {
    asked.put(partition.index(), partition);
  }

  @Override
  protected Iterator<T> compute(int partition, RunningTask task) {
    Partition split = asked.remove(partition);
    if (split == null) {
      split = task.services().closures().decode(this.<byte[]>receivedSplit(partition, task));
    }
    return PulledIterator.of(ScalaIterators.toJava(rdd.compute(split, task)));
  }
}
