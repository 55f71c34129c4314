package org.apache.spark.rdd;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Approximation;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.file.Outputs;
import dev.heddle.api.lineage.DebugString;
import dev.heddle.api.lineage.NodePartition;
import dev.heddle.api.lineage.ProgramNode;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.api.logging.Logged;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Pipes;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Reshuffles;
import dev.heddle.dataflow.action.Collect;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.hadoop.CheckpointNode;
import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.SameNode;
import dev.heddle.dataflow.operator.BarrierNode;
import dev.heddle.dataflow.operator.PipeNode;
import dev.heddle.dataflow.operator.ZipNode;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaFunctions;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Dependency;
import org.apache.spark.HashPartitioner;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.WritableFactory;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Function1;
import scala.Function3;
import scala.Function4;
import scala.Option;
import scala.PartialFunction;
import scala.Tuple2;
import scala.collection.IterableOnce;
import scala.collection.immutable.Seq;
import scala.math.Numeric;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;
import scala.runtime.Null$;

/**
 * A dataset, as programs see and extend it. Its {@link #node} is what tasks compute, and is made
 * when it is first needed.
 */
public abstract class RDD<T> extends RDDInternals implements ScalaSerializable, Logged, Node.Owner {
  private static final long serialVersionUID = 1L;
  private static final int NO_ID = -1;

  private final transient @Nullable SparkContext context;
  private final transient CallSite callSite;
  private final ClassTag<T> tag;
  private final int id;
  private final Object stateLock = new byte[0];
  private transient volatile @Nullable String name;
  private transient volatile @Nullable Seq<Dependency<?>> declared;
  private transient volatile @Nullable Seq<Dependency<?>> dependencies;
  private transient volatile Partition @Nullable [] partitions;
  private transient volatile @Nullable RDD<T> checkpoint;
  private transient volatile Enumeration.@Nullable Value determinism;
  private volatile StorageLevel level = StorageLevel.NONE();
  private volatile @Nullable Node<T> node;

  /** The nodes of the RDD's stage, parents first. Only a task's copy has them. */
  private transient Node<?> @Nullable [] stage;

  public RDD(SparkContext context, Seq<Dependency<?>> dependencies, ClassTag<T> tag) {
    this.context = context;
    this.declared = dependencies;
    this.tag = tag;
    this.id = context().application().datasets().newId();
    this.callSite = context.application().properties().here();
    noteScope(context);
  }

  public RDD(RDD<?> parent, ClassTag<T> tag) {
    this(parent.context(), ScalaCollections.list(List.of(new OneToOneDependency<>(parent))), tag);
  }

  /** An RDD with the same records as {@code like}, under a node that the program never sees. */
  protected RDD(RDD<T> like, Node<T> node) {
    this.context = like.context;
    this.tag = like.tag;
    this.id = NO_ID;
    this.callSite = like.callSite;
    this.node = node;
  }

  public static <K, V> PairRDDFunctions<K, V> rddToPairRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable Ordering<K> order) {
    return new PairRDDFunctions<>(rdd, keyTag, valueTag, order);
  }

  public static <K, V> @Nullable Null$ rddToPairRDDFunctions$default$4(RDD<Tuple2<K, V>> rdd) {
    return null;
  }

  public static <K, V> OrderedRDDFunctions<K, V, Tuple2<K, V>> rddToOrderedRDDFunctions(
      RDD<Tuple2<K, V>> rdd, Ordering<K> order, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return new OrderedRDDFunctions<>(rdd, order, keyTag, valueTag, Recipe.pairTag());
  }

  public static <T> AsyncRDDActions<T> rddToAsyncRDDActions(RDD<T> rdd, ClassTag<T> tag) {
    return new AsyncRDDActions<>(rdd, tag);
  }

  public static <K, V> SequenceFileRDDFunctions<K, V> rddToSequenceFileRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      WritableFactory<K> keys,
      WritableFactory<V> values) {
    return new SequenceFileRDDFunctions<>(
        rdd,
        keys.writableClass().apply(keyTag),
        values.writableClass().apply(valueTag),
        keys.convert(),
        keyTag,
        values.convert(),
        valueTag);
  }

  public static DoubleRDDFunctions doubleRDDToDoubleRDDFunctions(RDD<Object> rdd) {
    return new DoubleRDDFunctions(rdd);
  }

  public static <T> DoubleRDDFunctions numericRDDToDoubleRDDFunctions(
      RDD<T> rdd, Numeric<T> numeric) {
    return DoubleRDDFunctions.of(rdd, numeric);
  }

  // What a subclass defines.

  public abstract scala.collection.Iterator<T> compute(Partition partition, TaskContext task);

  public abstract Partition[] getPartitions();

  public Seq<Dependency<?>> getDependencies() {
    return Objects.requireNonNullElse(declared, ScalaCollections.<Dependency<?>>list(List.of()));
  }

  public Seq<String> getPreferredLocations(Partition partition) {
    return ScalaCollections.list(List.of());
  }

  public Option<Partitioner> partitioner() {
    return Option.empty();
  }

  /** Is called after a checkpoint, so that the parents can be freed. */
  public void clearDependencies() {
    declared = null;
    dependencies = null;
  }

  /** Heddle does not rely on this: it compares recomputed output with what was lost. */
  public Enumeration.Value getOutputDeterministicLevel() {
    return Determinism.of(dependencyList());
  }

  /** Whether the tasks of its stage all start together. */
  public boolean isBarrier_() {
    return computesItself() ? ProgramNode.followsBarrier(this) : BarrierNode.isInStageOf(node());
  }

  public final Enumeration.Value outputDeterministicLevel() {
    Enumeration.Value known = determinism;
    if (known == null) {
      known = getOutputDeterministicLevel();
      determinism = known;
    }
    return getCheckpointFile().isDefined() ? DeterministicLevel$.MODULE$.DETERMINATE() : known;
  }

  // The node.

  protected Node<T> newNode() {
    return ProgramNode.of(this, null);
  }

  /** The RDDs whose nodes {@link #newNode} asks for. */
  protected List<RDD<?>> nodeInputs() {
    List<RDD<?>> parents = new ArrayList<>();
    dependencyList().forEach(dependency -> parents.add(dependency.rdd()));
    return parents;
  }

  /** Whether tasks call {@link #compute}, which may ask for the dependencies. */
  protected boolean computesItself() {
    return true;
  }

  protected final Object stateLock() {
    return stateLock;
  }

  public final Node<T> node() {
    Node<T> made = node;
    if (made != null) {
      return made;
    }
    makeInputNodes();
    synchronized (stateLock) {
      made = node;
      if (made == null) {
        made = newNode();
        made = made.owner() == null ? made : new SameNode<>(made);
        made.ownedBy(this);
        made.storageLevel(level.isValid() ? level : null);
        node = made;
      }
      return made;
    }
  }

  /** Makes the inputs' nodes, oldest first, in a loop, since a lineage may be thousands deep. */
  protected final void makeInputNodes() {
    Deque<RDD<?>> remaining = new ArrayDeque<>(nodeInputs());
    while (!remaining.isEmpty()) {
      RDD<?> next = remaining.element();
      if (next.node == null) {
        next.nodeInputs().stream().filter(input -> input.node == null).forEach(remaining::push);
      }
      if (remaining.element() == next) {
        remaining.pop().node();
      }
    }
  }

  /** Forgets the lineage. From now on the partitions are those of the given node. */
  public final void readFromCheckpoint(Node<T> saved) {
    Recipe<T> recipe = Recipe.source(context(), tag, () -> saved);
    RDD<T> source =
        saved instanceof CheckpointNode
            ? new Step.ReliableCheckpointRDD<>(recipe)
            : new Step.LocalCheckpointRDD<>(recipe);
    node().replaceLineage(source.node());
    checkpoint = source;
    partitions = null;
    clearDependencies();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    // The program's own RDD may still be in its constructor, and needs no node unless it is cached.
    Node<T> made = context != null && (level.isValid() || !computesItself()) ? node() : node;
    out.writeObject(
        made == null || stage != null
            ? stage
            : Lineage.parentsFirst(made, any -> true).toArray(new Node<?>[0]));
    out.defaultWriteObject();
    out.writeObject(computesItself() ? dependencies : null);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    stage = (Node<?>[]) in.readObject();
    in.defaultReadObject();
    dependencies = Unchecked.cast(in.readObject());
  }

  public final scala.collection.Iterator<T> iterator(Partition partition, TaskContext task) {
    return node == null && context == null
        ? compute(partition, task)
        : ScalaIterators.toScala(open(node(), partition, task));
  }

  /** In a task, computes the partition in place. On the driver, runs a job for it. */
  protected final Iterator<T> open(Node<T> of, Partition partition, @Nullable TaskContext task) {
    if (context != null || !(task instanceof RunningTask running)) {
      return application()
          .results(of, new int[] {partition.index()}, new Collect<>())
          .get(0)
          .iterator();
    }
    if (stage != null) {
      Lineage.receive(stage, running);
    }
    return NodePartition.open(of, partition, running);
  }

  // Its place in the lineage.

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

  public SparkConf conf() {
    return context().conf();
  }

  public final Application application() {
    return context().application();
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public @Nullable String name() {
    return name;
  }

  public void name_$eq(@Nullable String given) {
    name = given;
  }

  public RDD<T> setName(@Nullable String given) {
    name_$eq(given);
    return this;
  }

  @Override
  public final CallSite callSite() {
    return callSite;
  }

  public ClassTag<T> elementClassTag() {
    return tag;
  }

  public final Seq<Dependency<?>> dependencies() {
    RDD<T> saved = checkpoint;
    if (saved != null) {
      return ScalaCollections.list(List.of(new OneToOneDependency<>(saved)));
    }
    synchronized (stateLock) {
      Seq<Dependency<?>> known = dependencies;
      if (known == null) {
        known = getDependencies();
        dependencies = known;
      }
      return known;
    }
  }

  protected final List<Dependency<?>> dependencyList() {
    return ScalaCollections.toJava(dependencies());
  }

  public <U> RDD<U> firstParent(ClassTag<U> parentTag) {
    return parent(0, parentTag);
  }

  public <U> RDD<U> parent(int position, ClassTag<U> parentTag) {
    return Unchecked.cast(dependencyList().get(position).rdd());
  }

  public final Partition[] partitions() {
    RDD<T> saved = checkpoint;
    if (saved != null) {
      return saved.partitions();
    }
    synchronized (stateLock) {
      Partition[] known = partitions;
      if (known == null) {
        known = getPartitions();
        for (int index = 0; index < known.length; index++) {
          if (known[index].index() != index) {
            Arguments.require(
                false,
                "partitions(%d).partition == %d, but it should equal %d"
                    .formatted(index, known[index].index(), index));
          }
        }
        partitions = known;
      }
      return known;
    }
  }

  public final int getNumPartitions() {
    return computesItself() ? partitions().length : node().partitionCount();
  }

  public final Seq<String> preferredLocations(Partition partition) {
    return Objects.requireNonNullElse(checkpoint, this).getPreferredLocations(partition);
  }

  public String toDebugString() {
    return DebugString.of(this);
  }

  @Override
  public String toString() {
    String label =
        getClass().getSimpleName() + "[" + id() + "] at " + (context == null ? "" : callSite);
    return name() == null ? label : name() + " " + label;
  }

  public JavaRDD<T> toJavaRDD() {
    return new JavaRDD<>(this, tag);
  }

  // Caching and checkpoints.

  public StorageLevel getStorageLevel() {
    return level;
  }

  public RDD<T> cache() {
    return persist();
  }

  public RDD<T> persist() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public RDD<T> persist(StorageLevel wanted) {
    if (application().checkpoints().isMarkedLocal(id)) {
      return persistForGood(wanted);
    }
    if (!level.equals(StorageLevel.NONE()) && !wanted.equals(level)) {
      throw new UnsupportedOperationException(
          "Cannot change storage level of an RDD after it was already assigned a level");
    }
    return keepAt(wanted);
  }

  private RDD<T> persistForGood(StorageLevel wanted) {
    return keepAt(
        StorageLevel.apply(true, wanted.useMemory(), wanted.deserialized(), wanted.replication()));
  }

  private RDD<T> keepAt(StorageLevel wanted) {
    application().datasets().setCached(this, wanted.isValid());
    synchronized (stateLock) {
      level = wanted;
      if (node != null) {
        node().storageLevel(wanted.isValid() ? wanted : null);
      }
    }
    return this;
  }

  /** Never waits: no later job sees the cached partitions in any case. */
  public RDD<T> unpersist(boolean blocking) {
    keepAt(StorageLevel.NONE());
    application().driver().unpersist(id);
    return this;
  }

  public boolean unpersist$default$1() {
    return false;
  }

  public void checkpoint() {
    application().checkpoints().markReliable(id);
  }

  /** Caches the dataset with the disk as a fallback. The next action drops its lineage. */
  public RDD<T> localCheckpoint() {
    application().checkpoints().markLocal(id);
    return persistForGood(level.isValid() ? level : StorageLevel.MEMORY_AND_DISK());
  }

  /** Writes the checkpoints that an action on this RDD would write. */
  public void doCheckpoint() {
    application().checkpoints().writeDue(node(), application());
  }

  public boolean isCheckpointed() {
    Node<T> made = node;
    return made != null && made.isReplaced();
  }

  public Option<String> getCheckpointFile() {
    return Option.apply(isCheckpointed() ? application().checkpoints().file(id) : null);
  }

  /** Never waits: no later job sees the output in any case. */
  public void cleanShuffleDependencies(boolean blocking) {
    application().driver().clearShuffles(node());
  }

  public boolean cleanShuffleDependencies$default$1() {
    return false;
  }

  // Transformations.

  public <U> RDD<U> map(Function1<T, U> function, ClassTag<U> resultTag) {
    return Records.map(this, new ScalaFunctions.Unary<>(function), resultTag);
  }

  public <U> RDD<U> flatMap(Function1<T, IterableOnce<U>> function, ClassTag<U> resultTag) {
    return Records.flatMap(this, new ScalaFunctions.Flattening<>(function), resultTag);
  }

  public RDD<T> filter(Function1<T, Object> test) {
    return Records.filter(this, new ScalaFunctions.Test<>(test));
  }

  public <U> RDD<U> collect(PartialFunction<T, U> function, ClassTag<U> resultTag) {
    return Records.filter(this, new ScalaSteps.Defined<>(function)).map(function, resultTag);
  }

  public <K> RDD<Tuple2<K, T>> keyBy(Function1<T, K> key) {
    return Records.keyBy(this, new ScalaFunctions.Unary<>(key));
  }

  public RDD<Object> glom() {
    return Records.glom(this);
  }

  public RDD<T> retag(Class<T> type) {
    return retag(ScalaCollections.<T>tag(type));
  }

  public RDD<T> retag(ClassTag<T> given) {
    return Recipe.step(this, given, this::node);
  }

  public <U> RDD<U> mapPartitions(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<U>> function,
      boolean keepsPartitioner,
      ClassTag<U> resultTag) {
    return Records.mapWithIndex(
        this, new ScalaFunctions.Partitions<>(function), keepsPartitioner, resultTag);
  }

  public boolean mapPartitions$default$2() {
    return false;
  }

  public <U> RDD<U> mapPartitionsWithIndex(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<U>> function,
      boolean keepsPartitioner,
      ClassTag<U> resultTag) {
    return Records.mapWithIndex(
        this, new ScalaFunctions.NumberedPartitions<>(function), keepsPartitioner, resultTag);
  }

  public boolean mapPartitionsWithIndex$default$2() {
    return false;
  }

  /** For Spark's libraries: the function is not serialized until a job needs it. */
  public <U> RDD<U> mapPartitionsInternal(
      Function1<scala.collection.Iterator<T>, scala.collection.Iterator<U>> function,
      boolean keepsPartitioner,
      ClassTag<U> resultTag) {
    return Records.mapUnchecked(
        this, new ScalaFunctions.Partitions<>(function), keepsPartitioner, resultTag);
  }

  public boolean mapPartitionsInternal$default$2() {
    return false;
  }

  /** Ignores {@code dependsOnOrder}, since Heddle compares recomputed output with what was lost. */
  public <U> RDD<U> mapPartitionsWithIndexInternal(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<U>> function,
      boolean keepsPartitioner,
      boolean dependsOnOrder,
      ClassTag<U> resultTag) {
    return Records.mapUnchecked(
        this, new ScalaFunctions.NumberedPartitions<>(function), keepsPartitioner, resultTag);
  }

  public <U> RDD<U> mapPartitionsWithIndexInternal(
      scala.Function2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<U>> function,
      boolean keepsPartitioner,
      boolean dependsOnOrder,
      boolean keepsPartitionSizes,
      ClassTag<U> resultTag) {
    return mapPartitionsWithIndexInternal(function, keepsPartitioner, dependsOnOrder, resultTag);
  }

  public boolean mapPartitionsWithIndexInternal$default$2() {
    return false;
  }

  public boolean mapPartitionsWithIndexInternal$default$3() {
    return false;
  }

  public boolean mapPartitionsWithIndexInternal$default$4() {
    return false;
  }

  public <U> RDD<U> mapPartitionsWithEvaluator(
      PartitionEvaluatorFactory<T, U> factory, ClassTag<U> resultTag) {
    return mapPartitionsWithEvaluator(factory, false, resultTag);
  }

  public <U> RDD<U> mapPartitionsWithEvaluator(
      PartitionEvaluatorFactory<T, U> factory, boolean keepsPartitionSizes, ClassTag<U> resultTag) {
    return Records.mapWithIndex(
        this, new ScalaSteps.Evaluation<>(factory).ofOne(), false, resultTag);
  }

  public <U> RDD<U> zipPartitionsWithEvaluator(
      RDD<T> other, PartitionEvaluatorFactory<T, U> factory, ClassTag<U> resultTag) {
    return Records.zip(new ScalaSteps.Evaluation<>(factory), false, resultTag, this, other);
  }

  public RDDBarrier<T> barrier() {
    return new RDDBarrier<>(this, tag);
  }

  public RDD<T> distinct() {
    return distinct(getNumPartitions(), null);
  }

  public RDD<T> distinct(int count, @Nullable Ordering<T> order) {
    if (!Reshuffles.isDistinctInPlace(this, count)) {
      ArrayKeys.refuseCombining(tag);
    }
    return Reshuffles.distinct(this, count);
  }

  public @Nullable Ordering<T> distinct$default$2(int count) {
    return null;
  }

  public RDD<T> repartition(int count, @Nullable Ordering<T> order) {
    return coalesce(count, true, Option.empty(), order);
  }

  public @Nullable Ordering<T> repartition$default$2(int count) {
    return null;
  }

  public RDD<T> coalesce(
      int count,
      boolean shuffle,
      Option<PartitionCoalescer> coalescer,
      @Nullable Ordering<T> order) {
    return Reshuffles.coalesce(this, count, shuffle, coalescer.isEmpty() ? null : coalescer.get());
  }

  public boolean coalesce$default$2() {
    return false;
  }

  public Option<PartitionCoalescer> coalesce$default$3() {
    return Option.empty();
  }

  public @Nullable Ordering<T> coalesce$default$4(
      int count, boolean shuffle, Option<PartitionCoalescer> coalescer) {
    return null;
  }

  public RDD<T> sample(boolean replacing, double fraction, long seed) {
    return Sampling.sample(this, replacing, fraction, seed);
  }

  public long sample$default$3() {
    return Sampling.anySeed();
  }

  public RDD<T>[] randomSplit(double[] weights, long seed) {
    return Unchecked.cast(Sampling.split(this, weights, seed).toArray(new RDD<?>[0]));
  }

  public RDD<T> randomSampleWithRange(double lower, double upper, long seed) {
    return Sampling.band(this, lower, upper, seed);
  }

  public long randomSplit$default$2() {
    return Sampling.anySeed();
  }

  public RDD<T> union(RDD<T> other) {
    return Records.union(context(), List.of(this, other), tag);
  }

  public RDD<T> $plus$plus(RDD<T> other) {
    return union(other);
  }

  public <K> RDD<T> sortBy(
      Function1<T, K> key, boolean ascending, int count, Ordering<K> order, ClassTag<K> keyTag) {
    return Pairs.values(Pairs.sort(keyBy(key), order, ascending, count), tag);
  }

  public boolean sortBy$default$2() {
    return true;
  }

  public int sortBy$default$3() {
    return getNumPartitions();
  }

  public RDD<T> intersection(RDD<T> other) {
    return intersection(other, Partitioners.fresh(this, other), null);
  }

  public RDD<T> intersection(RDD<T> other, int count) {
    return intersection(other, new HashPartitioner(count), null);
  }

  public RDD<T> intersection(RDD<T> other, Partitioner partitioner, @Nullable Ordering<T> order) {
    ArrayKeys.refuseHashing(tag, partitioner);
    return Reshuffles.intersection(this, other, partitioner);
  }

  public @Nullable Ordering<T> intersection$default$3(RDD<T> other, Partitioner partitioner) {
    return null;
  }

  public RDD<T> subtract(RDD<T> other) {
    return subtract(other, Partitioners.ownOrHash(this), null);
  }

  public RDD<T> subtract(RDD<T> other, int count) {
    return subtract(other, new HashPartitioner(count), null);
  }

  public RDD<T> subtract(RDD<T> other, Partitioner partitioner, @Nullable Ordering<T> order) {
    return Reshuffles.subtract(this, other, partitioner);
  }

  public @Nullable Ordering<T> subtract$default$3(RDD<T> other, Partitioner partitioner) {
    return null;
  }

  public <U> RDD<Tuple2<T, U>> cartesian(RDD<U> other, ClassTag<U> otherTag) {
    return Records.cartesian(this, other);
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> key, ClassTag<K> keyTag) {
    return groupBy(key, Partitioners.choose(this), keyTag, null);
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> key, int count, ClassTag<K> keyTag) {
    return groupBy(key, new HashPartitioner(count), keyTag, null);
  }

  public <K> RDD<Tuple2<K, scala.collection.Iterable<T>>> groupBy(
      Function1<T, K> key,
      Partitioner partitioner,
      ClassTag<K> keyTag,
      @Nullable Ordering<K> order) {
    return rddToPairRDDFunctions(keyBy(key), keyTag, tag, order).groupByKey(partitioner);
  }

  public <K> @Nullable Null$ groupBy$default$4(Function1<T, K> key, Partitioner partitioner) {
    return null;
  }

  public RDD<String> pipe(String command) {
    return pipe(command, pipe$default$2());
  }

  /** The command is split at white space. No shell sees it. */
  public RDD<String> pipe(String command, scala.collection.Map<String, String> environment) {
    return pipe(
        ScalaCollections.list(Pipes.words(command)),
        environment,
        null,
        null,
        false,
        pipe$default$6(),
        pipe$default$7());
  }

  public RDD<String> pipe(
      Seq<String> command,
      scala.collection.Map<String, String> environment,
      @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> printContext,
      scala.@Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> printRecord,
      boolean ownDirectory,
      int bufferSize,
      String encoding) {
    PipeNode.Command how =
        Pipes.command(
            ScalaCollections.toJava(command),
            ScalaCollections.toJavaMap(environment),
            ownDirectory,
            bufferSize,
            encoding);
    return Pipes.pipe(this, how, printContext, printRecord);
  }

  public scala.collection.Map<String, String> pipe$default$2() {
    return ScalaCollections.map(Map.of());
  }

  public @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> pipe$default$3() {
    return null;
  }

  public scala.@Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> pipe$default$4() {
    return null;
  }

  public boolean pipe$default$5() {
    return false;
  }

  public int pipe$default$6() {
    return Pipes.USUAL_BUFFER;
  }

  public String pipe$default$7() {
    return Charset.defaultCharset().name();
  }

  public <U> RDD<Tuple2<T, U>> zip(RDD<U> other, ClassTag<U> otherTag) {
    return Records.zip(new ZipNode.Pairwise<T, U>(), false, Recipe.pairTag(), this, other);
  }

  public <B, V> RDD<V> zipPartitions(
      RDD<B> second,
      scala.Function2<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<V> tag) {
    return zipPartitions(second, false, function, secondTag, tag);
  }

  public <B, V> RDD<V> zipPartitions(
      RDD<B> second,
      boolean keepsPartitioner,
      scala.Function2<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<V> tag) {
    return Records.zip(new ScalaSteps.Zip2<>(function), keepsPartitioner, tag, this, second);
  }

  public <B, C, V> RDD<V> zipPartitions(
      RDD<B> second,
      RDD<C> third,
      Function3<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<C> thirdTag,
      ClassTag<V> tag) {
    return zipPartitions(second, third, false, function, secondTag, thirdTag, tag);
  }

  public <B, C, V> RDD<V> zipPartitions(
      RDD<B> second,
      RDD<C> third,
      boolean keepsPartitioner,
      Function3<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<C> thirdTag,
      ClassTag<V> tag) {
    return Records.zip(new ScalaSteps.Zip3<>(function), keepsPartitioner, tag, this, second, third);
  }

  public <B, C, D, V> RDD<V> zipPartitions(
      RDD<B> second,
      RDD<C> third,
      RDD<D> fourth,
      Function4<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<D>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<C> thirdTag,
      ClassTag<D> fourthTag,
      ClassTag<V> tag) {
    return zipPartitions(
        second, third, fourth, false, function, secondTag, thirdTag, fourthTag, tag);
  }

  public <B, C, D, V> RDD<V> zipPartitions(
      RDD<B> second,
      RDD<C> third,
      RDD<D> fourth,
      boolean keepsPartitioner,
      Function4<
              scala.collection.Iterator<T>,
              scala.collection.Iterator<B>,
              scala.collection.Iterator<C>,
              scala.collection.Iterator<D>,
              scala.collection.Iterator<V>>
          function,
      ClassTag<B> secondTag,
      ClassTag<C> thirdTag,
      ClassTag<D> fourthTag,
      ClassTag<V> tag) {
    return Records.zip(
        new ScalaSteps.Zip4<>(function), keepsPartitioner, tag, this, second, third, fourth);
  }

  public RDD<Tuple2<T, Object>> zipWithIndex() {
    return Unchecked.cast(Records.zipWithIndex(this));
  }

  public RDD<Tuple2<T, Object>> zipWithUniqueId() {
    return Unchecked.cast(Records.zipWithUniqueId(this));
  }

  // Actions. Scala declares an array of a generic type as an object.

  public void foreach(Function1<T, BoxedUnit> function) {
    Aggregation.foreach(this, new ScalaFunctions.Effect<>(function));
  }

  public void foreachPartition(Function1<scala.collection.Iterator<T>, BoxedUnit> function) {
    Aggregation.foreachPartition(this, new ScalaSteps.PartitionEffect<>(function));
  }

  public Object collect() {
    return ScalaCollections.array(Retrieval.collect(this), tag);
  }

  public scala.collection.Iterator<T> toLocalIterator() {
    return ScalaIterators.toScala(Retrieval.iterate(this));
  }

  public Object take(int limit) {
    return ScalaCollections.array(Retrieval.take(this, limit), tag);
  }

  public T first() {
    return Retrieval.only(ScalaCollections.elements(take(1)));
  }

  public boolean isEmpty() {
    return ScalaCollections.elements(take(1)).isEmpty();
  }

  public Object takeSample(boolean replacing, int size, long seed) {
    return ScalaCollections.array(Sampling.take(this, replacing, size, seed), tag);
  }

  public long takeSample$default$3() {
    return Sampling.anySeed();
  }

  public Object top(int limit, Ordering<T> order) {
    return takeOrdered(limit, order.reverse());
  }

  public Object takeOrdered(int limit, Ordering<T> order) {
    return ScalaCollections.array(Retrieval.least(this, limit, order), tag);
  }

  public T max(Ordering<T> order) {
    return Aggregation.reduce(this, new ScalaSteps.Extreme<>(order, true));
  }

  public T min(Ordering<T> order) {
    return Aggregation.reduce(this, new ScalaSteps.Extreme<>(order, false));
  }

  public T reduce(scala.Function2<T, T, T> merge) {
    return Aggregation.reduce(this, new ScalaFunctions.Binary<>(merge));
  }

  public T treeReduce(scala.Function2<T, T, T> merge, int depth) {
    return Aggregation.treeReduce(this, new ScalaFunctions.Binary<>(merge), depth);
  }

  public int treeReduce$default$2() {
    return 2;
  }

  public T fold(T zero, scala.Function2<T, T, T> merge) {
    return Aggregation.fold(this, zero, new ScalaFunctions.Binary<>(merge));
  }

  public <U> U aggregate(
      U zero, scala.Function2<U, T, U> add, scala.Function2<U, U, U> merge, ClassTag<U> resultTag) {
    return Aggregation.aggregate(
        this, zero, new ScalaFunctions.Binary<>(add), new ScalaFunctions.Binary<>(merge));
  }

  public <U> U treeAggregate(
      U zero,
      scala.Function2<U, T, U> add,
      scala.Function2<U, U, U> merge,
      int depth,
      ClassTag<U> resultTag) {
    return treeAggregate(zero, add, merge, depth, false, resultTag);
  }

  public <U> U treeAggregate(
      U zero,
      scala.Function2<U, T, U> add,
      scala.Function2<U, U, U> merge,
      int depth,
      boolean finishOnExecutor,
      ClassTag<U> resultTag) {
    return Aggregation.treeAggregate(
        this,
        zero,
        new ScalaFunctions.Binary<>(add),
        new ScalaFunctions.Binary<>(merge),
        depth,
        finishOnExecutor);
  }

  public <U> int treeAggregate$default$4(U zero) {
    return 2;
  }

  public long count() {
    return Aggregation.count(this);
  }

  public PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return Approximation.count(this, timeout, confidence);
  }

  public double countApprox$default$2() {
    return Approximation.USUAL_CONFIDENCE;
  }

  public scala.collection.Map<T, Object> countByValue(@Nullable Ordering<T> order) {
    ArrayKeys.refuseCombining(tag);
    return ScalaCollections.<T, Object>map(Aggregation.countByValue(this));
  }

  public @Nullable Ordering<T> countByValue$default$1() {
    return null;
  }

  public PartialResult<scala.collection.Map<T, BoundedDouble>> countByValueApprox(
      long timeout, double confidence, @Nullable Ordering<T> order) {
    ArrayKeys.refuse(tag, "countByValueApprox() does not support arrays");
    return Approximation.countByValue(this, timeout, confidence, ScalaCollections::map);
  }

  public double countByValueApprox$default$2() {
    return Approximation.USUAL_CONFIDENCE;
  }

  public @Nullable Ordering<T> countByValueApprox$default$3(long timeout, double confidence) {
    return null;
  }

  public long countApproxDistinct(int precision, int sparsePrecision) {
    return Aggregation.countDistinct(this, new DistinctCount<>(precision, sparsePrecision));
  }

  public long countApproxDistinct(double deviation) {
    return Aggregation.countDistinct(this, DistinctCount.within(deviation));
  }

  public double countApproxDistinct$default$1() {
    return DistinctCount.USUAL_DEVIATION;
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
}
