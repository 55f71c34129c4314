package org.apache.spark.rdd;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.InputNode;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.hadoop.Tolerance;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The pairs of a {@code mapreduce} input format. */
public class NewHadoopRDD<K, V> extends FormatRDD<InputSplit, K, V> {
  private static final long serialVersionUID = 1L;

  private final NewApiInputNode<K, V> input;
  private transient @Nullable Configuration configuration;

  public NewHadoopRDD(
      SparkContext context,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      Configuration configuration) {
    this(
        context,
        format,
        key,
        value,
        configuration,
        usualTolerance(context).damage(),
        usualTolerance(context).missing());
  }

  public NewHadoopRDD(
      SparkContext context,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      Configuration configuration,
      boolean ignoresDamage,
      boolean ignoresMissing) {
    this(
        context,
        following(context, configuration),
        new Tolerance(ignoresMissing, ignoresDamage, false),
        format);
    this.configuration = configuration;
  }

  private NewHadoopRDD(
      SparkContext context,
      InputSetup setup,
      Tolerance tolerance,
      Class<? extends InputFormat<K, V>> format) {
    super(context, setup);
    this.input = new NewApiInputNode<>(setup, tolerance, format);
  }

  @Override
  protected boolean computesItself() {
    return getClass() != NewHadoopRDD.class;
  }

  /** The configuration for tasks. As on Spark, overriding this does not affect the listing. */
  public Configuration getConf() {
    if (configuration == null) {
      configuration = newJob();
    }
    return configuration;
  }

  public JobID jobId() {
    return input.jobId();
  }

  public <U> RDD<U> mapPartitionsWithInputSplit(
      Function2<InputSplit, scala.collection.Iterator<Tuple2<K, V>>, scala.collection.Iterator<U>>
          function,
      boolean keepsPartitioner,
      ClassTag<U> tag) {
    return new WithSplitRDD.NewHadoopMapPartitionsWithSplitRDD<>(
        this, function, keepsPartitioner, tag);
  }

  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }

  @Override
  public NewHadoopRDD<K, V> persist(StorageLevel level) {
    super.persist(level);
    return this;
  }

  @Override
  InputNode<InputSplit, Tuple2<K, V>> input() {
    return input;
  }

  @Override
  Partition partitionOf(InputSplit split, int index) {
    return new NewHadoopPartition(id(), index, split);
  }

  @Override
  List<InputNode.Listed<InputSplit>> list() {
    JobConf job = newJob();
    List<InputNode.Listed<InputSplit>> splits = input.listWith(job);
    input.settle(() -> job);
    return splits;
  }

  @Override
  Iterator<Tuple2<K, V>> read(InputSplit split, int partition, RunningTask task) {
    return input.read(new JobConf(getConf()), split, partition, task);
  }

  @Override
  InputSplit splitOf(Partition partition) {
    return (InputSplit) ((NewHadoopPartition) partition).serializableHadoopSplit().value();
  }

  @Override
  SplitLocationInfo @Nullable [] details(InputSplit split) throws IOException {
    return split.getLocationInfo();
  }

  @Override
  String[] hosts(InputSplit split) throws IOException, InterruptedException {
    return split.getLocations();
  }
}
