package org.apache.spark.rdd;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.InputNode;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.dataflow.hadoop.OldApiInputNode;
import dev.heddle.dataflow.hadoop.Tolerance;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.InputSplitWithLocationInfo;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Function2;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** The pairs of a {@code mapred} input format. */
public class HadoopRDD<K, V> extends FormatRDD<InputSplit, K, V> {
  private static final long serialVersionUID = 1L;

  private final OldApiInputNode<K, V> input;
  private @Nullable Function1<JobConf, BoxedUnit> initializer;
  private transient volatile @Nullable JobConf job;

  public HadoopRDD(
      SparkContext context,
      InputSetup setup,
      Tolerance tolerance,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    super(context, setup);
    InputSetup current = setup.listingWith(() -> job == null ? newJob() : new JobConf(job));
    this.input = new OldApiInputNode<>(current, tolerance, format, minPartitions);
  }

  public HadoopRDD(
      SparkContext context,
      JobConf job,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      int minPartitions) {
    this(context, following(context, job), usualTolerance(context), format, minPartitions);
    this.job = job;
  }

  public HadoopRDD(
      SparkContext context,
      Broadcast<SerializableConfiguration> configuration,
      Option<Function1<JobConf, BoxedUnit>> initializer,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      int minPartitions) {
    this(
        context,
        configuration,
        initializer,
        format,
        key,
        value,
        minPartitions,
        usualTolerance(context).damage(),
        usualTolerance(context).missing());
  }

  /** The initializer runs wherever a {@code JobConf} has to be made of the configuration. */
  public HadoopRDD(
      SparkContext context,
      Broadcast<SerializableConfiguration> configuration,
      Option<Function1<JobConf, BoxedUnit>> initializer,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      int minPartitions,
      boolean ignoresDamage,
      boolean ignoresMissing) {
    this(
        context,
        following(context, configuration.value().value()),
        new Tolerance(ignoresMissing, ignoresDamage, false),
        format,
        minPartitions);
    this.initializer = initializer.isEmpty() ? null : application().checked(initializer.get());
    this.job = configuration.value().value() instanceof JobConf given ? given : null;
  }

  @Override
  protected boolean computesItself() {
    return getClass() != HadoopRDD.class || initializer != null;
  }

  /** The program's changes to this job take effect until the input is listed. */
  public JobConf getJobConf() {
    synchronized (stateLock()) {
      JobConf made = job;
      if (made == null) {
        made = newJob();
        if (initializer != null) {
          initializer.apply(made);
        }
        job = made;
      }
      return made;
    }
  }

  public Configuration getConf() {
    return getJobConf();
  }

  public InputFormat<K, V> getInputFormat(JobConf configuration) {
    return input.newFormat(configuration);
  }

  public String jobConfCacheKey() {
    return "rdd_" + id() + "_job_conf";
  }

  public String inputFormatCacheKey() {
    return "rdd_" + id() + "_input_format";
  }

  /** Does nothing, as on Spark: the input is in files already. */
  @Override
  public void checkpoint() {}

  public <U> RDD<U> mapPartitionsWithInputSplit(
      Function2<InputSplit, scala.collection.Iterator<Tuple2<K, V>>, scala.collection.Iterator<U>>
          function,
      boolean keepsPartitioner,
      ClassTag<U> tag) {
    return new WithSplitRDD.HadoopMapPartitionsWithSplitRDD<>(
        this, function, keepsPartitioner, tag);
  }

  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }

  @Override
  public HadoopRDD<K, V> persist(StorageLevel level) {
    super.persist(level);
    return this;
  }

  @Override
  InputNode<InputSplit, Tuple2<K, V>> input() {
    return input;
  }

  @Override
  Partition partitionOf(InputSplit split, int index) {
    return new HadoopPartition(id(), index, split);
  }

  @Override
  List<InputNode.Listed<InputSplit>> list() {
    JobConf configuration = getJobConf();
    return input.listWith(getInputFormat(configuration), configuration);
  }

  @Override
  Iterator<Tuple2<K, V>> read(InputSplit split, int partition, RunningTask task) {
    JobConf configuration = new JobConf(getJobConf());
    return input.read(getInputFormat(configuration), configuration, split, partition, task);
  }

  @Override
  InputSplit splitOf(Partition partition) {
    return ((HadoopPartition) partition).inputSplit().value();
  }

  @Override
  SplitLocationInfo @Nullable [] details(InputSplit split) throws IOException {
    return split instanceof InputSplitWithLocationInfo known ? known.getLocationInfo() : null;
  }

  @Override
  String[] hosts(InputSplit split) throws IOException {
    return split.getLocations();
  }
}
