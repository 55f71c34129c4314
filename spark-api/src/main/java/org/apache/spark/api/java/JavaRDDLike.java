package org.apache.spark.api.java;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Approximation;
import dev.heddle.api.action.AsyncAction;
import dev.heddle.api.action.Futures;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Pipes;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.action.Reduce;
import dev.heddle.dataflow.operator.Adapters;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;

/** What all of Java's datasets can do. */
public interface JavaRDDLike<T, This extends JavaRDDLike<T, This>> extends ScalaSerializable {
  This wrapRDD(RDD<T> rdd);

  ClassTag<T> classTag();

  RDD<T> rdd();

  default List<Partition> partitions() {
    return List.of(rdd().partitions());
  }

  default int getNumPartitions() {
    return rdd().getNumPartitions();
  }

  default Optional<Partitioner> partitioner() {
    return Optional.ofNullable(rdd().node().partitioner());
  }

  default SparkContext context() {
    return rdd().context();
  }

  default int id() {
    return rdd().id();
  }

  default @Nullable String name() {
    return rdd().name();
  }

  default StorageLevel getStorageLevel() {
    return rdd().getStorageLevel();
  }

  default Iterator<T> iterator(Partition partition, TaskContext task) {
    return ScalaIterators.toJava(rdd().iterator(partition, task));
  }

  default void checkpoint() {
    rdd().checkpoint();
  }

  default boolean isCheckpointed() {
    return rdd().isCheckpointed();
  }

  default Optional<String> getCheckpointFile() {
    Option<String> file = rdd().getCheckpointFile();
    return file.isEmpty() ? Optional.empty() : Optional.of(file.get());
  }

  default String toDebugString() {
    return rdd().toDebugString();
  }

  default boolean mapPartitionsWithIndex$default$2() {
    return false;
  }

  default <R> JavaRDD<R> map(Function<T, R> f) {
    return JavaRDD.of(Records.map(rdd(), f));
  }

  default <R> JavaDoubleRDD mapToDouble(DoubleFunction<T> f) {
    return JavaDoubleRDD.of(Records.map(rdd(), new Adapters.ToDouble<>(f), JavaDoubleRDD.tag()));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapToPair(PairFunction<T, K2, V2> f) {
    return JavaPairRDD.of(Records.mapToPair(rdd(), f));
  }

  default <U> JavaRDD<U> flatMap(FlatMapFunction<T, U> f) {
    return JavaRDD.of(Records.flatMap(rdd(), f));
  }

  default JavaDoubleRDD flatMapToDouble(DoubleFlatMapFunction<T> f) {
    return JavaDoubleRDD.of(
        Records.flatMap(rdd(), new Adapters.ToDoubles<>(f), JavaDoubleRDD.tag()));
  }

  default <K2, V2> JavaPairRDD<K2, V2> flatMapToPair(PairFlatMapFunction<T, K2, V2> f) {
    return JavaPairRDD.of(Records.flatMap(rdd(), new Adapters.ToPairs<>(f), Recipe.pairTag()));
  }

  default <U> JavaRDD<U> mapPartitions(FlatMapFunction<Iterator<T>, U> f) {
    return mapPartitions(f, false);
  }

  default <U> JavaRDD<U> mapPartitions(
      FlatMapFunction<Iterator<T>, U> f, boolean keepsPartitioner) {
    return JavaRDD.of(Records.mapPartitions(rdd(), f, keepsPartitioner));
  }

  default <R> JavaRDD<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> f, boolean keepsPartitioner) {
    return JavaRDD.of(Records.mapWithIndex(rdd(), f, keepsPartitioner));
  }

  default JavaDoubleRDD mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> f) {
    return mapPartitionsToDouble(f, false);
  }

  /** Numbers have no keys, so the partitioner is never kept. */
  default JavaDoubleRDD mapPartitionsToDouble(
      DoubleFlatMapFunction<Iterator<T>> f, boolean keepsPartitioner) {
    return JavaDoubleRDD.of(
        Records.mapWithIndex(
            rdd(),
            new Adapters.WithoutIndex<>(new Adapters.ToDoubles<>(f)),
            false,
            JavaDoubleRDD.tag()));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> f) {
    return mapPartitionsToPair(f, false);
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> f, boolean keepsPartitioner) {
    return JavaPairRDD.of(
        Records.mapWithIndex(
            rdd(),
            new Adapters.WithoutIndex<>(new Adapters.ToPairs<>(f)),
            keepsPartitioner,
            Recipe.pairTag()));
  }

  default JavaRDD<List<T>> glom() {
    return JavaRDD.of(Records.glomToLists(rdd()));
  }

  default <U> JavaPairRDD<U, T> keyBy(Function<T, U> f) {
    return JavaPairRDD.of(Records.keyBy(rdd(), f));
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> f) {
    return keyBy(f).groupByKey(Partitioners.choose(rdd()));
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> f, int partitions) {
    return keyBy(f).groupByKey(partitions);
  }

  default <U> JavaPairRDD<T, U> cartesian(JavaRDDLike<U, ?> other) {
    return JavaPairRDD.of(Records.cartesian(rdd(), other.rdd()));
  }

  default <U> JavaPairRDD<T, U> zip(JavaRDDLike<U, ?> other) {
    return JavaPairRDD.of(rdd().zip(other.rdd(), other.classTag()));
  }

  default <U, V> JavaRDD<V> zipPartitions(
      JavaRDDLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, V> f) {
    return JavaRDD.of(
        Records.zip(new Adapters.OfTwo<>(f), false, ScalaCollections.anyTag(), rdd(), other.rdd()));
  }

  default JavaPairRDD<T, Long> zipWithUniqueId() {
    return JavaPairRDD.of(Records.zipWithUniqueId(rdd()));
  }

  default JavaPairRDD<T, Long> zipWithIndex() {
    return JavaPairRDD.of(Records.zipWithIndex(rdd()));
  }

  /** The command is split at white space. No shell sees it. */
  default JavaRDD<String> pipe(String command) {
    return pipe(Pipes.words(command));
  }

  default JavaRDD<String> pipe(List<String> command) {
    return pipe(command, Map.of());
  }

  default JavaRDD<String> pipe(List<String> command, Map<String, String> environment) {
    return pipe(command, environment, false, Pipes.USUAL_BUFFER);
  }

  default JavaRDD<String> pipe(
      List<String> command, Map<String, String> environment, boolean ownDirectory, int bufferSize) {
    return pipe(command, environment, ownDirectory, bufferSize, Charset.defaultCharset().name());
  }

  default JavaRDD<String> pipe(
      List<String> command,
      Map<String, String> environment,
      boolean ownDirectory,
      int bufferSize,
      String encoding) {
    return JavaRDD.of(
        Pipes.pipe(
            rdd(),
            Pipes.command(command, environment, ownDirectory, bufferSize, encoding),
            null,
            null));
  }

  default void foreach(VoidFunction<T> f) {
    Aggregation.foreach(rdd(), f);
  }

  default void foreachPartition(VoidFunction<Iterator<T>> f) {
    Aggregation.foreachPartition(rdd(), f);
  }

  /** A program's own RDD may override its {@code collect}. */
  default List<T> collect() {
    return rdd() instanceof BuiltInRDD
        ? Retrieval.collect(rdd())
        : ScalaCollections.elements(rdd().collect());
  }

  default List<T>[] collectPartitions(int[] partitions) {
    return Unchecked.cast(Retrieval.collect(rdd(), partitions).toArray(new List<?>[0]));
  }

  default Iterator<T> toLocalIterator() {
    return ScalaIterators.toJava(rdd().toLocalIterator());
  }

  default List<T> take(int limit) {
    return ScalaCollections.elements(rdd().take(limit));
  }

  default T first() {
    return rdd().first();
  }

  default boolean isEmpty() {
    return rdd().isEmpty();
  }

  default List<T> takeSample(boolean replacing, int size) {
    return takeSample(replacing, size, Sampling.anySeed());
  }

  default List<T> takeSample(boolean replacing, int size, long seed) {
    return Sampling.take(rdd(), replacing, size, seed);
  }

  default List<T> top(int limit) {
    return top(limit, Pairs.orNatural(null));
  }

  default List<T> top(int limit, Comparator<T> order) {
    return takeOrdered(limit, Collections.reverseOrder(order));
  }

  default List<T> takeOrdered(int limit) {
    return takeOrdered(limit, Pairs.orNatural(null));
  }

  default List<T> takeOrdered(int limit, Comparator<T> order) {
    return Retrieval.least(rdd(), limit, order);
  }

  default T max(Comparator<T> order) {
    return reduce(new Reduce.Extreme<>(order, true));
  }

  default T min(Comparator<T> order) {
    return reduce(new Reduce.Extreme<>(order, false));
  }

  default T reduce(Function2<T, T, T> f) {
    return Aggregation.reduce(rdd(), f);
  }

  default T treeReduce(Function2<T, T, T> f) {
    return treeReduce(f, 2);
  }

  default T treeReduce(Function2<T, T, T> f, int depth) {
    return Aggregation.treeReduce(rdd(), f, depth);
  }

  default T fold(T zero, Function2<T, T, T> f) {
    return Aggregation.fold(rdd(), zero, f);
  }

  default <U> U aggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    return Aggregation.aggregate(rdd(), zero, add, merge);
  }

  default <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    return treeAggregate(zero, add, merge, 2);
  }

  default <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge, int depth) {
    return treeAggregate(zero, add, merge, depth, false);
  }

  default <U> U treeAggregate(
      U zero,
      Function2<U, T, U> add,
      Function2<U, U, U> merge,
      int depth,
      boolean finishOnExecutor) {
    return Aggregation.treeAggregate(rdd(), zero, add, merge, depth, finishOnExecutor);
  }

  default long count() {
    return rdd().count();
  }

  default Map<T, Long> countByValue() {
    return Aggregation.countByValue(rdd());
  }

  default long countApproxDistinct(double deviation) {
    return rdd().countApproxDistinct(deviation);
  }

  default PartialResult<BoundedDouble> countApprox(long timeout) {
    return countApprox(timeout, Approximation.USUAL_CONFIDENCE);
  }

  default PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return Approximation.count(rdd(), timeout, confidence);
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout) {
    return countByValueApprox(timeout, Approximation.USUAL_CONFIDENCE);
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout, double confidence) {
    return Approximation.countByValue(rdd(), timeout, confidence, map -> map);
  }

  default void saveAsTextFile(String path) {
    rdd().saveAsTextFile(path);
  }

  default void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    rdd().saveAsTextFile(path, codec);
  }

  default void saveAsObjectFile(String path) {
    rdd().saveAsObjectFile(path);
  }

  default JavaFutureAction<Long> countAsync() {
    return new AsyncAction<>(Futures.count(rdd()));
  }

  default JavaFutureAction<List<T>> collectAsync() {
    return new AsyncAction<>(Futures.collect(rdd(), all -> all));
  }

  default JavaFutureAction<List<T>> takeAsync(int limit) {
    return new AsyncAction<>(Futures.take(rdd(), limit, taken -> taken));
  }

  default JavaFutureAction<Void> foreachAsync(VoidFunction<T> f) {
    return new AsyncAction<>(Futures.foreach(rdd(), f));
  }

  default JavaFutureAction<Void> foreachPartitionAsync(VoidFunction<Iterator<T>> f) {
    return new AsyncAction<>(Futures.foreachPartition(rdd(), f));
  }
}
