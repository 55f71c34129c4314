package org.apache.spark.rdd;

import dev.heddle.api.action.Aggregation;
import dev.heddle.api.action.Approximation;
import dev.heddle.api.action.Retrieval;
import dev.heddle.api.action.ScalaResults;
import dev.heddle.api.file.Outputs;
import dev.heddle.api.lineage.Dialect;
import dev.heddle.api.logging.Logged;
import dev.heddle.api.sampling.Sampling;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Partitioners;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.hadoop.OutputApi;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaFunctions;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.collection.IterableOnce;
import scala.collection.immutable.Seq;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.Null$;

/** What Scala's RDDs of keys and values can do. */
public class PairRDDFunctions<K, V> implements Logged, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> pairs;
  private final ClassTag<K> keyTag;
  private final ClassTag<V> valueTag;

  public PairRDDFunctions(
      RDD<Tuple2<K, V>> pairs,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable Ordering<K> order) {
    this.pairs = pairs;
    this.keyTag = keyTag;
    this.valueTag = valueTag;
  }

  public static <K, V> @Nullable Null$ $lessinit$greater$default$4(RDD<Tuple2<K, V>> pairs) {
    return null;
  }

  private Partitioner suitable(Partitioner partitioner) {
    ArrayKeys.refuseHashing(keyTag, partitioner);
    return partitioner;
  }

  private RDD<Tuple2<K, V>> combinable() {
    ArrayKeys.refuseCombining(keyTag);
    return pairs;
  }

  public RDD<K> keys() {
    return Pairs.keys(pairs, keyTag);
  }

  public RDD<V> values() {
    return Pairs.values(pairs, valueTag);
  }

  public <U> RDD<Tuple2<K, U>> mapValues(Function1<V, U> function) {
    return Pairs.mapValues(pairs, new ScalaFunctions.Unary<>(function));
  }

  public <U> RDD<Tuple2<K, U>> flatMapValues(Function1<V, IterableOnce<U>> function) {
    return Pairs.flatMapValues(pairs, new ScalaFunctions.Flattening<>(function));
  }

  public RDD<Tuple2<K, V>> partitionBy(Partitioner partitioner) {
    return Pairs.partition(pairs, suitable(partitioner));
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create, scala.Function2<C, V, C> add, scala.Function2<C, C, C> merge) {
    return combineByKey(create, add, merge, Partitioners.choose(pairs), true, null);
  }

  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create,
      scala.Function2<C, V, C> add,
      scala.Function2<C, C, C> merge,
      int partitions) {
    return combineByKey(create, add, merge, new HashPartitioner(partitions), true, null);
  }

  /** A null serializer means the application's. */
  public <C> RDD<Tuple2<K, C>> combineByKey(
      Function1<V, C> create,
      scala.Function2<C, V, C> add,
      scala.Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    return Pairs.combine(
        mapSideCombine ? combinable() : pairs,
        suitable(partitioner),
        new Aggregator<>(
            new ScalaFunctions.Unary<>(create),
            new ScalaFunctions.Binary<>(add),
            new ScalaFunctions.Binary<>(merge)),
        mapSideCombine,
        serializer);
  }

  public boolean combineByKey$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKey$default$6() {
    return null;
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      scala.Function2<C, V, C> add,
      scala.Function2<C, C, C> merge,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      scala.Function2<C, V, C> add,
      scala.Function2<C, C, C> merge,
      int partitions,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, partitions);
  }

  public <C> RDD<Tuple2<K, C>> combineByKeyWithClassTag(
      Function1<V, C> create,
      scala.Function2<C, V, C> add,
      scala.Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer,
      ClassTag<C> tag) {
    return combineByKey(create, add, merge, partitioner, mapSideCombine, serializer);
  }

  public boolean combineByKeyWithClassTag$default$5() {
    return true;
  }

  public @Nullable Serializer combineByKeyWithClassTag$default$6() {
    return null;
  }

  public RDD<Tuple2<K, V>> reduceByKey(scala.Function2<V, V, V> merge) {
    return reduceByKey(Partitioners.choose(pairs), merge);
  }

  public RDD<Tuple2<K, V>> reduceByKey(scala.Function2<V, V, V> merge, int partitions) {
    return reduceByKey(new HashPartitioner(partitions), merge);
  }

  public RDD<Tuple2<K, V>> reduceByKey(Partitioner partitioner, scala.Function2<V, V, V> merge) {
    return Pairs.reduce(combinable(), partitioner, PairInternals.merge(merge));
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero, scala.Function2<U, V, U> add, scala.Function2<U, U, U> merge, ClassTag<U> tag) {
    return aggregateByKey(zero, Partitioners.choose(pairs), add, merge, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero,
      int partitions,
      scala.Function2<U, V, U> add,
      scala.Function2<U, U, U> merge,
      ClassTag<U> tag) {
    return aggregateByKey(zero, new HashPartitioner(partitions), add, merge, tag);
  }

  public <U> RDD<Tuple2<K, U>> aggregateByKey(
      U zero,
      Partitioner partitioner,
      scala.Function2<U, V, U> add,
      scala.Function2<U, U, U> merge,
      ClassTag<U> tag) {
    return Pairs.aggregate(
        combinable(),
        partitioner,
        zero,
        new ScalaFunctions.Binary<>(add),
        new ScalaFunctions.Binary<>(merge));
  }

  public RDD<Tuple2<K, V>> foldByKey(V zero, scala.Function2<V, V, V> merge) {
    return foldByKey(zero, Partitioners.choose(pairs), merge);
  }

  public RDD<Tuple2<K, V>> foldByKey(V zero, int partitions, scala.Function2<V, V, V> merge) {
    return foldByKey(zero, new HashPartitioner(partitions), merge);
  }

  public RDD<Tuple2<K, V>> foldByKey(
      V zero, Partitioner partitioner, scala.Function2<V, V, V> merge) {
    return aggregateByKey(zero, partitioner, merge, merge, valueTag);
  }

  public RDD<Tuple2<K, Object>> countApproxDistinctByKey(double deviation) {
    return countApproxDistinctByKey(deviation, Partitioners.choose(pairs));
  }

  public RDD<Tuple2<K, Object>> countApproxDistinctByKey(double deviation, int partitions) {
    return countApproxDistinctByKey(deviation, new HashPartitioner(partitions));
  }

  public RDD<Tuple2<K, Object>> countApproxDistinctByKey(
      double deviation, Partitioner partitioner) {
    return Unchecked.cast(
        Pairs.countDistinct(combinable(), partitioner, DistinctCount.within(deviation)));
  }

  public RDD<Tuple2<K, Object>> countApproxDistinctByKey(
      int precision, int sparsePrecision, Partitioner partitioner) {
    return Unchecked.cast(
        Pairs.countDistinct(
            combinable(), partitioner, new DistinctCount<>(precision, sparsePrecision)));
  }

  public double countApproxDistinctByKey$default$1() {
    return DistinctCount.USUAL_DEVIATION;
  }

  public RDD<Tuple2<K, scala.collection.Iterable<V>>> groupByKey() {
    return groupByKey(Partitioners.choose(pairs));
  }

  public RDD<Tuple2<K, scala.collection.Iterable<V>>> groupByKey(int partitions) {
    return groupByKey(new HashPartitioner(partitions));
  }

  public RDD<Tuple2<K, scala.collection.Iterable<V>>> groupByKey(Partitioner partitioner) {
    return Pairs.group(pairs, suitable(partitioner), Dialect.SCALA);
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other) {
    return join(other, Partitioners.choose(pairs, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, int partitions) {
    return join(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, W>>> join(RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return Pairs.join(pairs, other, suitable(partitioner), JoinKind.INNER, Dialect.SCALA);
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(RDD<Tuple2<K, W>> other) {
    return leftOuterJoin(other, Partitioners.choose(pairs, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return leftOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<V, Option<W>>>> leftOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return Pairs.join(pairs, other, suitable(partitioner), JoinKind.LEFT_OUTER, Dialect.SCALA);
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(RDD<Tuple2<K, W>> other) {
    return rightOuterJoin(other, Partitioners.choose(pairs, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return rightOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, W>>> rightOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return Pairs.join(pairs, other, suitable(partitioner), JoinKind.RIGHT_OUTER, Dialect.SCALA);
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(RDD<Tuple2<K, W>> other) {
    return fullOuterJoin(other, Partitioners.choose(pairs, other));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, int partitions) {
    return fullOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> RDD<Tuple2<K, Tuple2<Option<V>, Option<W>>>> fullOuterJoin(
      RDD<Tuple2<K, W>> other, Partitioner partitioner) {
    return Pairs.join(pairs, other, suitable(partitioner), JoinKind.FULL_OUTER, Dialect.SCALA);
  }

  public <W>
      RDD<Tuple2<K, Tuple2<scala.collection.Iterable<V>, scala.collection.Iterable<W>>>> cogroup(
          RDD<Tuple2<K, W>> second) {
    return cogroup(second, Partitioners.choose(pairs, second));
  }

  public <W>
      RDD<Tuple2<K, Tuple2<scala.collection.Iterable<V>, scala.collection.Iterable<W>>>> cogroup(
          RDD<Tuple2<K, W>> second, int partitions) {
    return cogroup(second, new HashPartitioner(partitions));
  }

  public <W>
      RDD<Tuple2<K, Tuple2<scala.collection.Iterable<V>, scala.collection.Iterable<W>>>> cogroup(
          RDD<Tuple2<K, W>> second, Partitioner partitioner) {
    return Pairs.cogroup(Dialect.SCALA, suitable(partitioner), pairs, second);
  }

  public <W>
      RDD<Tuple2<K, Tuple2<scala.collection.Iterable<V>, scala.collection.Iterable<W>>>> groupWith(
          RDD<Tuple2<K, W>> second) {
    return cogroup(second);
  }

  public <W1, W2>
      RDD<
              Tuple2<
                  K,
                  Tuple3<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>>>>
          cogroup(RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third) {
    return cogroup(second, third, Partitioners.choose(pairs, second, third));
  }

  public <W1, W2>
      RDD<
              Tuple2<
                  K,
                  Tuple3<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>>>>
          cogroup(RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third, int partitions) {
    return cogroup(second, third, new HashPartitioner(partitions));
  }

  public <W1, W2>
      RDD<
              Tuple2<
                  K,
                  Tuple3<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>>>>
          cogroup(RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third, Partitioner partitioner) {
    return Pairs.cogroup(Dialect.SCALA, suitable(partitioner), pairs, second, third);
  }

  public <W1, W2>
      RDD<
              Tuple2<
                  K,
                  Tuple3<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>>>>
          groupWith(RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third) {
    return cogroup(second, third);
  }

  public <W1, W2, W3>
      RDD<
              Tuple2<
                  K,
                  Tuple4<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>,
                      scala.collection.Iterable<W3>>>>
          cogroup(RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third, RDD<Tuple2<K, W3>> fourth) {
    return cogroup(second, third, fourth, Partitioners.choose(pairs, second, third, fourth));
  }

  public <W1, W2, W3>
      RDD<
              Tuple2<
                  K,
                  Tuple4<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>,
                      scala.collection.Iterable<W3>>>>
          cogroup(
              RDD<Tuple2<K, W1>> second,
              RDD<Tuple2<K, W2>> third,
              RDD<Tuple2<K, W3>> fourth,
              int partitions) {
    return cogroup(second, third, fourth, new HashPartitioner(partitions));
  }

  public <W1, W2, W3>
      RDD<
              Tuple2<
                  K,
                  Tuple4<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>,
                      scala.collection.Iterable<W3>>>>
          cogroup(
              RDD<Tuple2<K, W1>> second,
              RDD<Tuple2<K, W2>> third,
              RDD<Tuple2<K, W3>> fourth,
              Partitioner partitioner) {
    return Pairs.cogroup(Dialect.SCALA, suitable(partitioner), pairs, second, third, fourth);
  }

  public <W1, W2, W3>
      RDD<
              Tuple2<
                  K,
                  Tuple4<
                      scala.collection.Iterable<V>,
                      scala.collection.Iterable<W1>,
                      scala.collection.Iterable<W2>,
                      scala.collection.Iterable<W3>>>>
          groupWith(
              RDD<Tuple2<K, W1>> second, RDD<Tuple2<K, W2>> third, RDD<Tuple2<K, W3>> fourth) {
    return cogroup(second, third, fourth);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(RDD<Tuple2<K, W>> other, ClassTag<W> otherTag) {
    return subtractByKey(other, Partitioners.ownOrHash(pairs), otherTag);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, int partitions, ClassTag<W> otherTag) {
    return subtractByKey(other, new HashPartitioner(partitions), otherTag);
  }

  public <W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, W>> other, Partitioner partitioner, ClassTag<W> otherTag) {
    return Pairs.subtractByKey(pairs, other, partitioner);
  }

  public RDD<Tuple2<K, V>> sampleByKey(
      boolean replacing, scala.collection.Map<K, Object> fractions, long seed) {
    return Sampling.byKey(
        pairs, replacing, Unchecked.cast(ScalaCollections.toJavaMap(fractions)), seed);
  }

  public long sampleByKey$default$3() {
    return Sampling.anySeed();
  }

  public RDD<Tuple2<K, V>> sampleByKeyExact(
      boolean replacing, scala.collection.Map<K, Object> fractions, long seed) {
    return Sampling.byKeyExactly(
        pairs, replacing, Unchecked.cast(ScalaCollections.toJavaMap(fractions)), seed);
  }

  public long sampleByKeyExact$default$3() {
    return Sampling.anySeed();
  }

  public scala.collection.Map<K, V> collectAsMap() {
    return ScalaResults.table(Retrieval.collect(pairs));
  }

  public Seq<V> lookup(K key) {
    List<V> found = Retrieval.lookup(pairs, key);
    return pairs.partitioner().isDefined()
        ? ScalaResults.built(found)
        : ScalaResults.wrapped(found, valueTag);
  }

  public scala.collection.Map<K, V> reduceByKeyLocally(scala.Function2<V, V, V> merge) {
    ArrayKeys.refuse(keyTag, "reduceByKeyLocally() does not support array keys");
    return ScalaResults.view(Aggregation.reduceByKey(pairs, new ScalaFunctions.Binary<>(merge)));
  }

  public scala.collection.Map<K, Object> countByKey() {
    return ScalaCollections.<K, Object>map(Aggregation.countByKey(combinable()));
  }

  public PartialResult<scala.collection.Map<K, BoundedDouble>> countByKeyApprox(
      long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence, null);
  }

  public double countByKeyApprox$default$2() {
    return Approximation.USUAL_CONFIDENCE;
  }

  public <F extends OutputFormat<K, V>> void saveAsHadoopFile(String path, ClassTag<F> format) {
    saveAsHadoopFile(
        path,
        keyTag.runtimeClass(),
        valueTag.runtimeClass(),
        Unchecked.cast(format.runtimeClass()),
        saveAsHadoopFile$default$5(),
        Option.empty());
  }

  public <F extends OutputFormat<K, V>> void saveAsHadoopFile(
      String path, Class<? extends CompressionCodec> codec, ClassTag<F> format) {
    saveAsHadoopFile(
        path,
        keyTag.runtimeClass(),
        valueTag.runtimeClass(),
        Unchecked.cast(format.runtimeClass()),
        codec);
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<? extends OutputFormat<?, ?>> format,
      Class<? extends CompressionCodec> codec) {
    saveAsHadoopFile(path, key, value, format, saveAsHadoopFile$default$5(), Option.apply(codec));
  }

  public void saveAsHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<? extends OutputFormat<?, ?>> format,
      JobConf job,
      Option<Class<? extends CompressionCodec>> codec) {
    JobConf compressing =
        Outputs.compressed(new JobConf(job), codec.isEmpty() ? null : codec.get());
    Outputs.file(pairs, OutputApi.OLD, path, new Outputs.Types(key, value, format), compressing);
  }

  public JobConf saveAsHadoopFile$default$5() {
    return Outputs.newJob(pairs, null);
  }

  public Option<Class<? extends CompressionCodec>> saveAsHadoopFile$default$6() {
    return Option.empty();
  }

  public void saveAsHadoopDataset(JobConf job) {
    Outputs.dataset(pairs, OutputApi.OLD, job);
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<K, V>> void saveAsNewAPIHadoopFile(
      String path, ClassTag<F> format) {
    saveAsNewAPIHadoopFile(
        path,
        keyTag.runtimeClass(),
        valueTag.runtimeClass(),
        Unchecked.cast(format.runtimeClass()),
        saveAsNewAPIHadoopFile$default$5());
  }

  public void saveAsNewAPIHadoopFile(
      String path,
      Class<?> key,
      Class<?> value,
      Class<? extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> format,
      Configuration configuration) {
    Outputs.file(pairs, OutputApi.NEW, path, new Outputs.Types(key, value, format), configuration);
  }

  public Configuration saveAsNewAPIHadoopFile$default$5() {
    return pairs.context().hadoopConfiguration();
  }

  public void saveAsNewAPIHadoopDataset(Configuration configuration) {
    Outputs.dataset(pairs, OutputApi.NEW, configuration);
  }
}
