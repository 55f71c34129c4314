package org.apache.spark.api.java;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.file.Outputs;
import dev.heddle.api.lineage.Dialect;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Reshuffles;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.hadoop.OutputApi;
import dev.heddle.types.language.Unchecked;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** A dataset of keys and values. */
public class JavaPairRDD<K, V> extends AbstractJavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> rdd;
  private final @Nullable ClassTag<K> keyTag;
  private final @Nullable ClassTag<V> valueTag;

  public JavaPairRDD(
      RDD<Tuple2<K, V>> rdd, @Nullable ClassTag<K> keyTag, @Nullable ClassTag<V> valueTag) {
    this.rdd = rdd;
    this.keyTag = keyTag;
    this.valueTag = valueTag;
  }

  public static <K, V> JavaPairRDD<K, V> of(RDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd, null, null);
  }

  public static <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return new JavaPairRDD<>(rdd, keyTag, valueTag);
  }

  public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> pairs) {
    return of(pairs.rdd());
  }

  public static <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> wrapper) {
    return wrapper.rdd();
  }

  @Override
  public RDD<Tuple2<K, V>> rdd() {
    return rdd;
  }

  @Override
  public ClassTag<Tuple2<K, V>> classTag() {
    return ClassTag$.MODULE$.apply(Tuple2.class);
  }

  public ClassTag<K> kClassTag() {
    return keyTag == null ? Unchecked.cast(ClassTag$.MODULE$.AnyRef()) : keyTag;
  }

  public ClassTag<V> vClassTag() {
    return valueTag == null ? Unchecked.cast(ClassTag$.MODULE$.AnyRef()) : valueTag;
  }

  @Override
  public JavaPairRDD<K, V> wrapRDD(RDD<Tuple2<K, V>> other) {
    return new JavaPairRDD<>(other, keyTag, valueTag);
  }

  @Override
  public Tuple2<K, V> first() {
    return rdd.first();
  }

  public JavaPairRDD<K, V> setName(String name) {
    return wrapRDD(rdd.setName(name));
  }

  public JavaPairRDD<K, V> cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaPairRDD<K, V> persist(StorageLevel level) {
    return wrapRDD(rdd.persist(level));
  }

  public JavaPairRDD<K, V> unpersist() {
    return unpersist(false);
  }

  public JavaPairRDD<K, V> unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaPairRDD<K, V> filter(Function<Tuple2<K, V>, Boolean> f) {
    return wrapRDD(Records.filter(rdd, f));
  }

  public JavaPairRDD<K, V> distinct() {
    return wrapRDD(rdd.distinct());
  }

  public JavaPairRDD<K, V> distinct(int partitions) {
    return wrapRDD(rdd.distinct(partitions, null));
  }

  public JavaPairRDD<K, V> coalesce(int partitions) {
    return coalesce(partitions, false);
  }

  public JavaPairRDD<K, V> coalesce(int partitions, boolean shuffle) {
    return wrapRDD(rdd.coalesce(partitions, shuffle, Option.empty(), null));
  }

  public JavaPairRDD<K, V> repartition(int partitions) {
    return coalesce(partitions, true);
  }

  public JavaPairRDD<K, V> sample(boolean replacing, double fraction) {
    return sample(replacing, fraction, Sampling.anySeed());
  }

  public JavaPairRDD<K, V> sample(boolean replacing, double fraction, long seed) {
    return wrapRDD(rdd.sample(replacing, fraction, seed));
  }

  public JavaPairRDD<K, V> sampleByKey(boolean replacing, Map<K, Double> fractions) {
    return sampleByKey(replacing, fractions, Sampling.anySeed());
  }

  public JavaPairRDD<K, V> sampleByKey(boolean replacing, Map<K, Double> fractions, long seed) {
    return wrapRDD(Sampling.byKey(rdd, replacing, fractions, seed));
  }

  public JavaPairRDD<K, V> sampleByKeyExact(boolean replacing, Map<K, Double> fractions) {
    return sampleByKeyExact(replacing, fractions, Sampling.anySeed());
  }

  public JavaPairRDD<K, V> sampleByKeyExact(
      boolean replacing, Map<K, Double> fractions, long seed) {
    return wrapRDD(Sampling.byKeyExactly(rdd, replacing, fractions, seed));
  }

  public JavaPairRDD<K, V> union(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.union(other.rdd()));
  }

  public JavaPairRDD<K, V> intersection(JavaPairRDD<K, V> other) {
    return wrapRDD(rdd.intersection(other.rdd()));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other) {
    return subtract(other, Partitioners.ownOrHash(rdd));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, Partitioner partitioner) {
    return wrapRDD(Reshuffles.subtract(rdd, other.rdd(), partitioner));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
    return subtractByKey(other, Partitioners.ownOrHash(rdd));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int partitions) {
    return subtractByKey(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return wrapRDD(Pairs.subtractByKey(rdd, other.rdd(), partitioner));
  }

  public JavaRDD<K> keys() {
    return new JavaRDD<>(Pairs.keys(rdd, kClassTag()), keyTag);
  }

  public JavaRDD<V> values() {
    return new JavaRDD<>(Pairs.values(rdd, vClassTag()), valueTag);
  }

  public <U> JavaPairRDD<K, U> mapValues(Function<V, U> f) {
    return of(Pairs.mapValues(rdd, f));
  }

  public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> f) {
    return of(Pairs.flatMapValues(rdd, f));
  }

  public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
    return wrapRDD(Pairs.partition(rdd, partitioner));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
    return combineByKey(create, add, merge, Partitioners.choose(rdd));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int partitions) {
    return combineByKey(create, add, merge, new HashPartitioner(partitions));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner) {
    return combineByKey(create, add, merge, partitioner, true, null);
  }

  /** A null serializer means the application's. */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    return of(
        Pairs.combine(
            rdd, partitioner, new Aggregator<>(create, add, merge), mapSideCombine, serializer));
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> f) {
    return reduceByKey(Partitioners.choose(rdd), f);
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> f, int partitions) {
    return reduceByKey(new HashPartitioner(partitions), f);
  }

  public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> f) {
    return wrapRDD(Pairs.reduce(rdd, partitioner, f));
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return aggregateByKey(zero, Partitioners.choose(rdd), add, merge);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return aggregateByKey(zero, new HashPartitioner(partitions), add, merge);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, Partitioner partitioner, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return of(Pairs.aggregate(rdd, partitioner, zero, add, merge));
  }

  public JavaPairRDD<K, V> foldByKey(V zero, Function2<V, V, V> f) {
    return aggregateByKey(zero, f, f);
  }

  public JavaPairRDD<K, V> foldByKey(V zero, int partitions, Function2<V, V, V> f) {
    return aggregateByKey(zero, partitions, f, f);
  }

  public JavaPairRDD<K, V> foldByKey(V zero, Partitioner partitioner, Function2<V, V, V> f) {
    return aggregateByKey(zero, partitioner, f, f);
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double deviation) {
    return countApproxDistinctByKey(deviation, Partitioners.choose(rdd));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double deviation, int partitions) {
    return countApproxDistinctByKey(deviation, new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double deviation, Partitioner partitioner) {
    return of(Pairs.countDistinct(rdd, partitioner, DistinctCount.within(deviation)));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey() {
    return groupByKey(Partitioners.choose(rdd));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(int partitions) {
    return groupByKey(new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return of(Pairs.group(rdd, partitioner, Dialect.JAVA));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
    return join(other, Partitioners.choose(rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int partitions) {
    return join(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return of(Pairs.join(rdd, other.rdd(), partitioner, JoinKind.INNER, Dialect.JAVA));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
    return leftOuterJoin(other, Partitioners.choose(rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return leftOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return of(Pairs.join(rdd, other.rdd(), partitioner, JoinKind.LEFT_OUTER, Dialect.JAVA));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
    return rightOuterJoin(other, Partitioners.choose(rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return rightOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return of(Pairs.join(rdd, other.rdd(), partitioner, JoinKind.RIGHT_OUTER, Dialect.JAVA));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other) {
    return fullOuterJoin(other, Partitioners.choose(rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return fullOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return of(Pairs.join(rdd, other.rdd(), partitioner, JoinKind.FULL_OUTER, Dialect.JAVA));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
    return cogroup(other, Partitioners.choose(rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, int partitions) {
    return cogroup(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return of(Pairs.cogroup(Dialect.JAVA, partitioner, rdd, other.rdd()));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
    return cogroup(other);
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third) {
    return cogroup(second, third, Partitioners.choose(rdd, second.rdd(), third.rdd()));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, int partitions) {
    return cogroup(second, third, new HashPartitioner(partitions));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, Partitioner partitioner) {
    return of(Pairs.cogroup(Dialect.JAVA, partitioner, rdd, second.rdd(), third.rdd()));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third) {
    return cogroup(second, third);
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, JavaPairRDD<K, W3> fourth) {
    return cogroup(
        second, third, fourth, Partitioners.choose(rdd, second.rdd(), third.rdd(), fourth.rdd()));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second,
          JavaPairRDD<K, W2> third,
          JavaPairRDD<K, W3> fourth,
          int partitions) {
    return cogroup(second, third, fourth, new HashPartitioner(partitions));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second,
          JavaPairRDD<K, W2> third,
          JavaPairRDD<K, W3> fourth,
          Partitioner partitioner) {
    return of(
        Pairs.cogroup(Dialect.JAVA, partitioner, rdd, second.rdd(), third.rdd(), fourth.rdd()));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, JavaPairRDD<K, W3> fourth) {
    return cogroup(second, third, fourth);
  }

  public JavaPairRDD<K, V> sortByKey() {
    return sortByKey(true);
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending) {
    return sortByKey(ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending, int partitions) {
    return wrapRDD(Pairs.sort(rdd, null, ascending, partitions));
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> order) {
    return sortByKey(order, true);
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> order, boolean ascending) {
    return sortByKey(order, ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> order, boolean ascending, int partitions) {
    return wrapRDD(Pairs.sort(rdd, order, ascending, partitions));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return wrapRDD(Pairs.sortWithin(rdd, partitioner, null));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, Comparator<K> order) {
    return wrapRDD(Pairs.sortWithin(rdd, partitioner, order));
  }

  public JavaPairRDD<K, V> filterByRange(K lower, K upper) {
    return wrapRDD(Pairs.filterByRange(rdd, null, lower, upper));
  }

  public JavaPairRDD<K, V> filterByRange(Comparator<K> order, K lower, K upper) {
    return wrapRDD(Pairs.filterByRange(rdd, order, lower, upper));
  }

  public Map<K, V> collectAsMap() {
    return Retrieval.collectAsMap(rdd);
  }

  public List<V> lookup(K key) {
    return Retrieval.lookup(rdd, key);
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> f) {
    return Aggregation.reduceByKey(rdd, f);
  }

  public Map<K, Long> countByKey() {
    return Aggregation.countByKey(rdd);
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout) {
    return keys().countByValueApprox(timeout);
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> key, Class<?> value, Class<F> format) {
    saveAsHadoopFile(path, key, value, format, Outputs.newJob(rdd, null));
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<F> format,
      Class<? extends CompressionCodec> codec) {
    saveAsHadoopFile(path, key, value, format, Outputs.newJob(rdd, codec));
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> key, Class<?> value, Class<F> format, JobConf job) {
    Outputs.file(rdd, OutputApi.OLD, path, new Outputs.Types(key, value, format), job);
  }

  public void saveAsHadoopDataset(JobConf job) {
    Outputs.dataset(rdd, OutputApi.OLD, job);
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> key, Class<?> value, Class<F> format) {
    saveAsNewAPIHadoopFile(path, key, value, format, Outputs.newJob(rdd, null));
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> key, Class<?> value, Class<F> format, Configuration configuration) {
    Outputs.file(rdd, OutputApi.NEW, path, new Outputs.Types(key, value, format), configuration);
  }

  public void saveAsNewAPIHadoopDataset(Configuration configuration) {
    Outputs.dataset(rdd, OutputApi.NEW, configuration);
  }
}
