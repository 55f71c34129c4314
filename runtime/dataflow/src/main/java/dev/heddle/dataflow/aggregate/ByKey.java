package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** Builds the operators on pairs. None shuffles an input that already has the partitioner. */
public final class ByKey {
  private ByKey() {}

  public static <K, V> Node<Tuple2<K, V>> partition(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    if (isPlaced(pairs, partitioner)) {
      return pairs;
    }
    return new ShuffledNode<>(shuffle(pairs, partitioner), partitioner);
  }

  private static <K, V> Shuffle shuffle(Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return new Shuffle(
        pairs, partitioner.numPartitions(), KeyScatter.<K, V>withWitnesses(partitioner));
  }

  /** Combines on the map side too, if {@code early}. */
  public static <K, V, C> Node<Tuple2<K, C>> combine(
      Node<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      Aggregator<V, C> aggregator,
      boolean early) {
    if (!early || isPlaced(pairs, partitioner)) {
      return new CombineNode<>(forGrouping(pairs, partitioner), aggregator);
    }
    Shuffle shuffle =
        new Shuffle(
            pairs,
            partitioner.numPartitions(),
            new CombiningScatter<>(KeyScatter.<K, C>withWitnesses(partitioner), aggregator));
    ShuffledNode<Tuple2<K, C>> shuffled = new ShuffledNode<>(shuffle, partitioner);
    shuffled.requireStableKeys();
    return new CombineNode<>(shuffled, Aggregator.reducing(aggregator.merge()));
  }

  public static <K, V> Node<Tuple2<K, Iterable<V>>> group(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return Unchecked.cast(
        isPlaced(pairs, partitioner)
            ? combine(pairs, partitioner, Group.<V>aggregator(), false)
            : new GroupNode<K, Group<V>>(partitioner, shuffle(pairs, partitioner)));
  }

  /** Each row has one group for each of the inputs, which are pairs with keys of one type. */
  public static <K> Node<Tuple2<K, List<Iterable<Object>>>> cogroup(
      List<Node<?>> inputs, Partitioner partitioner) {
    List<Node<Tuple2<K, Object>>> pairs = Unchecked.cast(inputs);
    // Only what is shuffled may be serialized.
    if (pairs.stream().anyMatch(input -> isPlaced(input, partitioner))) {
      return new CogroupNode<>(
          partitioner,
          pairs.stream().map(input -> forGrouping(input, partitioner)).toArray(Node<?>[]::new));
    }
    return new GroupNode<>(
        partitioner,
        pairs.stream().map(input -> shuffle(input, partitioner)).toArray(Shuffle[]::new));
  }

  /** {@code L} and {@code R} are {@code V} and {@code W}, or their optionals, as the kind says. */
  public static <K, V, W, L, R> Node<Tuple2<K, Tuple2<L, R>>> join(
      Node<Tuple2<K, V>> left, Node<Tuple2<K, W>> right, Partitioner partitioner, JoinKind kind) {
    return new JoinNode<>(
        partitioner, forGrouping(left, partitioner), forGrouping(right, partitioner), kind);
  }

  private static boolean isPlaced(Node<?> pairs, Partitioner partitioner) {
    return partitioner.equals(pairs.partitioner());
  }

  private static <K, V> Node<Tuple2<K, V>> forGrouping(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    Node<Tuple2<K, V>> placed = partition(pairs, partitioner);
    if (placed instanceof ShuffledNode<?> shuffled) {
      shuffled.requireStableKeys();
    }
    return placed;
  }
}
