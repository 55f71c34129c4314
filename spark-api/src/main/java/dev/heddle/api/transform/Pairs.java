package dev.heddle.api.transform;

import dev.heddle.api.lineage.Dialect;
import dev.heddle.api.lineage.Exchange;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.action.ZeroValue;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.Dependency;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.CoGroupedRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.util.collection.CompactBuffer;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The transformations of a dataset of keys and values. A null comparator is the natural order. */
public final class Pairs {
  private Pairs() {}

  public static <K, V> RDD<K> keys(RDD<Tuple2<K, V>> pairs, ClassTag<K> tag) {
    return Records.map(pairs, new PairFunctions.Key<>(), tag);
  }

  public static <K, V> RDD<V> values(RDD<Tuple2<K, V>> pairs) {
    return values(pairs, ScalaCollections.anyTag());
  }

  public static <K, V> RDD<V> values(RDD<Tuple2<K, V>> pairs, ClassTag<V> tag) {
    return Records.map(pairs, new PairFunctions.Value<>(), tag);
  }

  public static <K, V, R> RDD<Tuple2<K, R>> mapValues(
      RDD<Tuple2<K, V>> pairs, Function<V, R> function) {
    pairs.application().checked(function);
    return Recipe.step(pairs, Recipe.pairTag(), () -> MapNode.ofValues(pairs.node(), function));
  }

  public static <K, V, R> RDD<Tuple2<K, R>> flatMapValues(
      RDD<Tuple2<K, V>> pairs, FlatMapFunction<V, R> function) {
    pairs.application().checked(function);
    return Recipe.step(pairs, Recipe.pairTag(), () -> FlatMapNode.ofValues(pairs.node(), function));
  }

  public static <K, V> RDD<Tuple2<K, V>> partition(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return Partitioners.isPlaced(pairs, partitioner)
        ? pairs
        : new ShuffledRDD<>(pairs, Exchange.plain(partitioner));
  }

  public static <K, V, C> RDD<Tuple2<K, C>> combine(
      RDD<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      Aggregator<V, C> aggregator,
      boolean early,
      @Nullable Serializer serializer) {
    Exchange<K, V, C> exchange =
        new Exchange<>(
            partitioner, serializer, pairs.application().checked(aggregator), early, null);
    return Partitioners.isPlaced(pairs, partitioner)
        ? Recipe.step(
            pairs,
            Recipe.pairTag(),
            () -> ByKey.combine(pairs.node(), partitioner, aggregator, early))
        : new ShuffledRDD<>(pairs, exchange);
  }

  public static <K, V> RDD<Tuple2<K, V>> reduce(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner, Function2<V, V, V> merge) {
    return combine(pairs, partitioner, Aggregator.reducing(merge), true, null);
  }

  public static <K, V, C> RDD<Tuple2<K, C>> aggregate(
      RDD<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      C zero,
      Function2<C, V, C> add,
      Function2<C, C, C> merge) {
    return combine(
        pairs,
        partitioner,
        ZeroValue.asRecord(zero, pairs.application().driver().codecs().records())
            .aggregator(add, merge),
        true,
        null);
  }

  public static <K, V> RDD<Tuple2<K, Long>> countDistinct(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner, DistinctCount<V> count) {
    return mapValues(
        combine(pairs, partitioner, count.aggregator(), true, null), new DistinctCount.Estimate());
  }

  /** {@code G} is the dialect's kind of group. */
  public static <K, V, G> RDD<Tuple2<K, G>> group(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner, Dialect dialect) {
    Supplier<Node<Tuple2<K, G>>> operator = () -> dialect.group(pairs.node(), partitioner);
    if (dialect == Dialect.JAVA) {
      return Recipe.fused(
          group(pairs, partitioner, Dialect.SCALA), List.of(pairs), Recipe.pairTag(), operator);
    }
    return Partitioners.isPlaced(pairs, partitioner)
        ? Recipe.step(pairs, Recipe.pairTag(), operator)
        : Unchecked.cast(
            new ShuffledRDD<>(
                pairs,
                new Exchange<K, V, CompactBuffer<V>>(
                    partitioner, null, Dialect.grouping(), false, null)));
  }

  /** {@code G} is a tuple with a group for each input. */
  public static <K, G> RDD<Tuple2<K, G>> cogroup(
      Dialect dialect, Partitioner partitioner, RDD<?>... inputs) {
    List<RDD<?>> parents = List.of(inputs);
    RDD<?> shown =
        dialect == Dialect.JAVA
            ? cogroup(Dialect.SCALA, partitioner, inputs)
            : new CoGroupedRDD<K>(
                Unchecked.cast(ScalaCollections.list(parents)),
                partitioner,
                ScalaCollections.anyTag());
    return Recipe.fused(
        shown,
        parents,
        Recipe.pairTag(),
        () -> dialect.cogroup(List.of(Records.nodes(parents)), partitioner));
  }

  /** {@code L} and {@code R} are {@code V} and {@code W}, or the dialect's optionals of them. */
  public static <K, V, W, L, R> RDD<Tuple2<K, Tuple2<L, R>>> join(
      RDD<Tuple2<K, V>> left,
      RDD<Tuple2<K, W>> right,
      Partitioner partitioner,
      JoinKind kind,
      Dialect dialect) {
    RDD<?> shown =
        dialect == Dialect.JAVA && kind != JoinKind.INNER
            ? join(left, right, partitioner, kind, Dialect.SCALA)
            : cogroup(Dialect.SCALA, partitioner, left, right);
    return Recipe.fused(
        shown,
        List.of(left, right),
        Recipe.pairTag(),
        () -> ByKey.join(left.node(), right.node(), partitioner, kind, dialect));
  }

  public static <K, V, W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, V>> left, RDD<Tuple2<K, W>> right, Partitioner partitioner) {
    List<Dependency<?>> sides =
        List.of(
            Partitioners.dependency(left, partitioner, null),
            Partitioners.dependency(right, partitioner, null));
    return new Step.SubtractedRDD<>(
        Recipe.of(
            sides,
            Recipe.pairTag(),
            () -> SetOperators.subtractByKey(left.node(), right.node(), partitioner)));
  }

  public static <K, V> RDD<Tuple2<K, V>> sort(
      RDD<? extends Product2<K, V>> pairs,
      @Nullable Comparator<K> order,
      boolean ascending,
      int partitions) {
    Partitioner ranges =
        RangePartitioner.of(
            partitions, pairs, ascending, pairs.application().checked(orNatural(order)));
    return new ShuffledRDD<>(
        pairs, new Exchange<>(ranges, null, null, false, new Exchange.Sorting<>(order, ascending)));
  }

  public static <K, V> RDD<Tuple2<K, V>> sortWithin(
      RDD<? extends Product2<K, V>> pairs, Partitioner partitioner, @Nullable Comparator<K> order) {
    Exchange.Sorting<K> sorting = new Exchange.Sorting<>(order, true);
    return Partitioners.isPlaced(pairs, partitioner)
        ? Recipe.step(
            pairs,
            Recipe.pairTag(),
            () -> sorting.sort(Unchecked.<Node<Tuple2<K, V>>>cast(pairs.node()), partitioner))
        : new ShuffledRDD<>(pairs, new Exchange<>(partitioner, null, null, false, sorting));
  }

  /** Reads only the partitions of a sorted dataset that can hold the range. */
  public static <K, P extends Product2<K, ?>> RDD<P> filterByRange(
      RDD<P> pairs, @Nullable Comparator<K> order, K lower, K upper) {
    RDD<P> candidates = pairs;
    if (pairs.node().partitioner() instanceof RangePartitioner<?, ?> ranges) {
      int first = Math.min(ranges.getPartition(lower), ranges.getPartition(upper));
      int last = Math.max(ranges.getPartition(lower), ranges.getPartition(upper));
      candidates =
          PartitionPruningRDD.create(
              pairs, partition -> (Integer) partition >= first && (Integer) partition <= last);
    }
    return Records.filter(
        candidates, new PairFunctions.KeyBetween<>(orNatural(order), lower, upper));
  }

  public static <K> Comparator<K> orNatural(@Nullable Comparator<K> order) {
    return order == null ? Unchecked.cast(Comparator.naturalOrder()) : order;
  }
}
