package dev.heddle.api.transform;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.action.DistinctCount;
import dev.heddle.dataflow.action.ZeroValue;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CoalesceNode;
import dev.heddle.dataflow.operator.FlatMapNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.PairFunctions;
import dev.heddle.dataflow.operator.SetOperators;
import dev.heddle.dataflow.sort.SortNode;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The transformations of a dataset of keys and values. A null comparator is the natural order. */
public final class Pairs {
  private Pairs() {}

  public static <K, V> RDD<K> keys(RDD<Tuple2<K, V>> pairs) {
    return Records.map(pairs, new PairFunctions.Key<>());
  }

  public static <K, V> RDD<V> values(RDD<Tuple2<K, V>> pairs) {
    return Records.map(pairs, new PairFunctions.Value<>());
  }

  public static <K, V, R> RDD<Tuple2<K, R>> mapValues(
      RDD<Tuple2<K, V>> pairs, Function<V, R> function) {
    return pairs.derive(MapNode.ofValues(pairs.node(), pairs.checked(function)));
  }

  public static <K, V, R> RDD<Tuple2<K, R>> flatMapValues(
      RDD<Tuple2<K, V>> pairs, FlatMapFunction<V, R> function) {
    return pairs.derive(FlatMapNode.ofValues(pairs.node(), pairs.checked(function)));
  }

  public static <K, V> RDD<Tuple2<K, V>> partition(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return pairs.derive(ByKey.partition(pairs.node(), partitioner));
  }

  public static <K, V, C> RDD<Tuple2<K, C>> combine(
      RDD<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      Aggregator<V, C> aggregator,
      boolean early,
      @Nullable Serializer serializer) {
    Map<String, String> own = serializer == null ? null : serializer.settings();
    if (own != null) {
      // Refuses an unknown one at the program's line.
      new Settings(own).get(DataSettings.SERIALIZER);
    }
    return pairs.derive(
        ByKey.combine(pairs.node(), partitioner, pairs.checked(aggregator), early, own));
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
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner, double deviation) {
    return mapValues(
        combine(pairs, partitioner, DistinctCount.<V>within(deviation).aggregator(), true, null),
        new DistinctCount.Estimate());
  }

  public static <K, V> RDD<Tuple2<K, Iterable<V>>> group(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return pairs.derive(ByKey.group(pairs.node(), partitioner));
  }

  /** {@code G} is a tuple with a group for each input. */
  public static <K, G> RDD<Tuple2<K, G>> cogroup(Partitioner partitioner, RDD<?>... inputs) {
    List<Node<?>> nodes = new ArrayList<>();
    for (RDD<?> input : inputs) {
      nodes.add(input.node());
    }
    return inputs[0].derive(
        MapNode.ofValues(ByKey.<K>cogroup(nodes, partitioner), new PairFunctions.AsTuple<G>()));
  }

  public static <K, V, W, L, R> RDD<Tuple2<K, Tuple2<L, R>>> join(
      RDD<Tuple2<K, V>> left, RDD<Tuple2<K, W>> right, Partitioner partitioner, JoinKind kind) {
    return left.derive(ByKey.join(left.node(), right.node(), partitioner, kind));
  }

  public static <K, V, W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, V>> left, RDD<Tuple2<K, W>> right, Partitioner partitioner) {
    return left.derive(SetOperators.subtractByKey(left.node(), right.node(), partitioner));
  }

  public static <K, V> RDD<Tuple2<K, V>> sort(
      RDD<Tuple2<K, V>> pairs, @Nullable Comparator<K> order, boolean ascending, int partitions) {
    Partitioner ranges =
        RangePartitioner.of(partitions, pairs, ascending, pairs.checked(orNatural(order)));
    return pairs.derive(
        new SortNode<>(ByKey.shuffle(pairs.node(), ranges), order, ascending, null));
  }

  public static <K, V> RDD<Tuple2<K, V>> sortWithin(
      RDD<Tuple2<K, V>> pairs, Partitioner partitioner, @Nullable Comparator<K> order) {
    return pairs.derive(
        new SortNode<>(ByKey.partition(pairs.node(), partitioner), order, true, partitioner));
  }

  /** Reads only the partitions of a sorted dataset that can hold the range. */
  public static <K, V> RDD<Tuple2<K, V>> filterByRange(
      RDD<Tuple2<K, V>> pairs, @Nullable Comparator<K> order, K lower, K upper) {
    RDD<Tuple2<K, V>> candidates = pairs;
    if (pairs.node().partitioner() instanceof RangePartitioner<?, ?> ranges) {
      int first = ranges.getPartition(lower);
      int last = ranges.getPartition(upper);
      candidates =
          pairs.derive(
              CoalesceNode.select(pairs.node(), Math.min(first, last), Math.max(first, last)));
    }
    return Records.filter(
        candidates, new PairFunctions.KeyBetween<>(orNatural(order), lower, upper));
  }

  public static <K> Comparator<K> orNatural(@Nullable Comparator<K> order) {
    return order == null ? Unchecked.cast(Comparator.naturalOrder()) : order;
  }
}
