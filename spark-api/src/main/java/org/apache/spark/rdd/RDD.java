package org.apache.spark.rdd;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.context.NodePartition;
import dev.heddle.api.file.Outputs;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * A dataset: a node of the lineage, in its context. Of Spark's Scala methods it has those that take
 * no function.
 */
public class RDD<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable SparkContext context;

  /** Only a serialized copy has these: the nodes of its stage, parents first. */
  private final Node<?> @Nullable [] stage;

  private final Node<T> node;

  public RDD(SparkContext context, Node<T> node) {
    this.context = context;
    this.stage = null;
    this.node = node;
  }

  private RDD(Node<T> node) {
    this.context = null;
    this.stage = Lineage.parentsFirst(node, ancestor -> true).toArray(new Node<?>[0]);
    this.node = node;
  }

  protected final Object writeReplace() {
    return stage == null ? new RDD<>(node) : this;
  }

  public final Node<T> node() {
    return node;
  }

  public final Application application() {
    return context().application();
  }

  /** Another dataset of the same context. */
  public final <R> RDD<R> derive(Node<R> derived) {
    return derived == node ? Unchecked.cast(this) : new RDD<>(context(), derived);
  }

  /** Gives back a closure that can be serialized, so that any other fails at the caller's line. */
  public final <F> F checked(F closure) {
    application().driver().codecs().encodeClosure(closure);
    return closure;
  }

  public SparkContext context() {
    if (context == null) {
      throw Arguments.failure(
          "This RDD lacks a SparkContext: transformations and actions can only be invoked by the driver, not inside of other transformations. Use a join, or broadcast what the RDD holds.");
    }
    return context;
  }

  public SparkContext sparkContext() {
    return context();
  }

  /** Records made by Java code are just objects. */
  public ClassTag<T> elementClassTag() {
    return Unchecked.cast(ClassTag$.MODULE$.AnyRef());
  }

  public JavaRDD<T> toJavaRDD() {
    return JavaRDD.of(this);
  }

  public int id() {
    return node.id();
  }

  public @Nullable String name() {
    return node.name();
  }

  public RDD<T> setName(String name) {
    node.name(name);
    return this;
  }

  public final int getNumPartitions() {
    return node.partitionCount();
  }

  public final Partition[] partitions() {
    Partition[] partitions = new Partition[getNumPartitions()];
    Arrays.setAll(partitions, index -> new NodePartition(node, index));
    return partitions;
  }

  public Option<Partitioner> partitioner() {
    return Option.apply(node.partitioner());
  }

  /** In a task it computes the partition there; on the driver it runs a job. */
  public final Iterator<T> open(Partition partition, @Nullable TaskContext task) {
    return task instanceof RunningTask running && stage != null
        ? ((NodePartition) partition).open(stage, running)
        : Retrieval.collect(this, partition.index()).get(0).iterator();
  }

  public StorageLevel getStorageLevel() {
    return Objects.requireNonNullElse(node.storageLevel(), StorageLevel.NONE());
  }

  public RDD<T> cache() {
    return persist();
  }

  public RDD<T> persist() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public RDD<T> persist(StorageLevel level) {
    if (application().checkpoints().isMarkedLocal(node)) {
      return persistForGood(level);
    }
    if (node.storageLevel() != null && !level.equals(node.storageLevel())) {
      throw new UnsupportedOperationException(
          "Cannot change storage level of an RDD after it was already assigned a level");
    }
    application().datasets().setLevel(node, level.isValid() ? level : null);
    return this;
  }

  /** Never waits: no later job sees the cached partitions in any case. */
  public RDD<T> unpersist(boolean blocking) {
    application().datasets().setLevel(node, null);
    application().driver().unpersist(id());
    return this;
  }

  public void checkpoint() {
    application().checkpoints().markReliable(node);
  }

  /** Caches the dataset with the disk as a fallback. The next action drops its lineage. */
  public RDD<T> localCheckpoint() {
    application().checkpoints().markLocal(node);
    return persistForGood(
        Objects.requireNonNullElse(node.storageLevel(), StorageLevel.MEMORY_AND_DISK()));
  }

  private RDD<T> persistForGood(StorageLevel level) {
    application()
        .datasets()
        .setLevel(
            node,
            StorageLevel.apply(true, level.useMemory(), level.deserialized(), level.replication()));
    return this;
  }

  public boolean isCheckpointed() {
    return application().checkpoints().isDone(node);
  }

  public Option<String> getCheckpointFile() {
    return Option.apply(application().checkpoints().file(node));
  }

  public RDDBarrier<T> barrier() {
    return new RDDBarrier<>(this);
  }

  public RDD<T> union(RDD<T> other) {
    return Records.union(List.of(this, other));
  }

  public RDD<T> distinct() {
    return Records.distinct(this, getNumPartitions());
  }

  public RDD<T> sample(boolean replacing, double fraction, long seed) {
    return Sampling.sample(this, replacing, fraction, seed);
  }

  public long count() {
    return Aggregation.count(this);
  }

  public T first() {
    return Retrieval.first(this);
  }

  public boolean isEmpty() {
    return Retrieval.take(this, 1).isEmpty();
  }

  /** An array, which Scala declares as an object. */
  public Object collect() {
    return Retrieval.collect(this).toArray();
  }

  public Object take(int limit) {
    return Retrieval.take(this, limit).toArray();
  }

  public void saveAsTextFile(String path) {
    Outputs.text(this, path, null);
  }

  public void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    Outputs.text(this, path, codec);
  }

  public void saveAsObjectFile(String path) {
    Outputs.objects(this, path);
  }

  public String toDebugString() {
    return application().datasets().describe(node);
  }

  @Override
  public String toString() {
    return context == null ? "RDD[" + id() + "]" : application().datasets().label(node);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RDD<?> dataset && dataset.node == node;
  }

  @Override
  public int hashCode() {
    return id();
  }
}
