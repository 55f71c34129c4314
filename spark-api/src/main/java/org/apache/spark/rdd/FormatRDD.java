package org.apache.spark.rdd;

import dev.heddle.api.lineage.NodePartition;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.InputNode;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.dataflow.hadoop.Tolerance;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * The pairs of one of Hadoop's input formats, whose splits are of type {@code S}. A node lists and
 * reads the splits, unless the program has extended the class: then the subclass's methods do.
 */
abstract class FormatRDD<S, K, V> extends RDD<Tuple2<K, V>> {
  private static final long serialVersionUID = 1L;

  /** Only the driver has it. */
  private final transient @Nullable InputSetup setup;

  FormatRDD(SparkContext context, InputSetup setup) {
    super(context, ScalaCollections.list(List.of()), Recipe.pairTag());
    this.setup = setup;
  }

  /** A setup that follows the program's changes to the configuration until the input is listed. */
  static InputSetup following(SparkContext context, Configuration configuration) {
    return context.running().hadoop().ownSetup(() -> new JobConf(configuration));
  }

  static Tolerance usualTolerance(SparkContext context) {
    return Tolerance.ofContext(context.application().settings());
  }

  abstract InputNode<S, Tuple2<K, V>> input();

  /** Lists through the methods that a subclass may override. */
  abstract List<InputNode.Listed<S>> list();

  /** Reads through the methods that a subclass may override. */
  abstract Iterator<Tuple2<K, V>> read(S split, int partition, RunningTask task);

  abstract Partition partitionOf(S split, int index);

  abstract S splitOf(Partition partition);

  /** Null if the split cannot say which hosts hold it in memory. */
  abstract SplitLocationInfo @Nullable [] details(S split) throws IOException;

  abstract String[] hosts(S split) throws IOException, InterruptedException;

  /** A new copy of the configuration, on the driver or in a task. */
  final JobConf newJob() {
    return setup == null ? input().settings().copy() : setup.forListing().get();
  }

  @Override
  protected Node<Tuple2<K, V>> newNode() {
    return computesItself() ? super.newNode() : input();
  }

  @Override
  public Partition[] getPartitions() {
    if (!computesItself()) {
      return NodePartition.allOf(node());
    }
    List<InputNode.Listed<S>> splits = list();
    Partition[] partitions = new Partition[splits.size()];
    Arrays.setAll(partitions, index -> partitionOf(splits.get(index).split(), index));
    return partitions;
  }

  @Override
  public InterruptibleIterator<Tuple2<K, V>> compute(Partition partition, TaskContext task) {
    if (!(task instanceof RunningTask running)) {
      throw new IllegalStateException(
          "Only a task can compute a partition. On the driver, run a job.");
    }
    S split = splitOf(partition);
    running.reads(split);
    return new InterruptibleIterator<>(
        task, ScalaIterators.toScala(read(split, partition.index(), running)));
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    try {
      S split = splitOf(partition);
      SplitLocationInfo[] details = details(split);
      List<String> found = new ArrayList<>();
      for (SplitLocationInfo place : details == null ? onDisk(hosts(split)) : details) {
        if (place.getLocation() != null && !place.getLocation().equals("localhost")) {
          found.add((place.isInMemory() ? "hdfs_cache_" : "") + place.getLocation());
        }
      }
      return ScalaCollections.list(found);
    } catch (IOException | InterruptedException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private static SplitLocationInfo[] onDisk(String @Nullable [] hosts) {
    return Stream.ofNullable(hosts)
        .flatMap(Arrays::stream)
        .map(host -> new SplitLocationInfo(host, false))
        .toArray(SplitLocationInfo[]::new);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    if (setup != null && computesItself()) {
      input().settle(setup.forListing());
    }
    out.defaultWriteObject();
  }
}
