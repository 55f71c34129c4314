package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.aggregate.combine.CombineNode;
import dev.heddle.dataflow.aggregate.combine.CombiningScatter;
import dev.heddle.dataflow.aggregate.group.GroupNode;
import dev.heddle.dataflow.aggregate.join.JoinKind;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.shuffle.KeyScatter;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.types.language.Unchecked;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Builds the operators on pairs. None shuffles an input that already has the partitioner. */
public final class ByKey {
  private ByKey() {}

  public static <K, V> Node<Tuple2<K, V>> partition(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return isPlaced(pairs, partitioner) ? pairs : shuffle(pairs, partitioner);
  }

  /** Shuffles even an input that has the partitioner. */
  public static <K, V> Node<Tuple2<K, V>> shuffle(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return shuffle(pairs, partitioner, new KeyScatter<>(partitioner));
  }

  static <T, R> Node<R> shuffle(
      Node<T> input, Partitioner partitioner, Shuffle.Scatter<T> scatter) {
    return new ShuffledNode<>(
        new Shuffle(input, partitioner.numPartitions(), scatter), partitioner);
  }

  /** Combines on the map side too, if {@code early}. */
  public static <K, V, C> Node<Tuple2<K, C>> combine(
      Node<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      Aggregator<V, C> aggregator,
      boolean early) {
    return isPlaced(pairs, partitioner)
        ? new CombineNode<>(partitioner, aggregator, pairs)
        : combineSent(
            send(pairs, partitioner, early ? aggregator : null, null),
            partitioner,
            aggregator,
            early);
  }

  /**
   * Shuffles even an input that has the partitioner.
   *
   * @param aggregator if not null, combines values before they are sent
   * @param serializer the settings of the shuffle's own serializer, or null for the application's
   */
  public static <K, V, C> ShuffledNode<Tuple2<K, C>> send(
      Node<Tuple2<K, V>> pairs,
      Partitioner partitioner,
      @Nullable Aggregator<V, C> aggregator,
      @Nullable Map<String, String> serializer) {
    OwnSerializer<K, C> own =
        serializer == null ? null : new OwnSerializer<>(partitioner, serializer);
    KeyScatter<K, C> sender = own == null ? new KeyScatter<>(partitioner) : own;
    Shuffle.Scatter<Tuple2<K, V>> scatter =
        aggregator == null
            ? Unchecked.cast(sender)
            : new CombiningScatter<>(sender, aggregator, false);
    return new ShuffledNode<>(
        new Shuffle(pairs, partitioner.numPartitions(), scatter), partitioner, own);
  }

  /**
   * Combines what a shuffle gives: combiners if it combined {@code early}, and otherwise values.
   */
  public static <K, V, C> Node<Tuple2<K, C>> combineSent(
      Node<?> received, Partitioner partitioner, Aggregator<V, C> aggregator, boolean early) {
    return early
        ? new CombineNode<>(partitioner, Aggregator.reducing(aggregator.merge()), received)
        : new CombineNode<>(partitioner, aggregator, received);
  }

  public static <K, V> Node<Tuple2<K, Iterable<V>>> group(
      Node<Tuple2<K, V>> pairs, Partitioner partitioner) {
    return MapNode.ofValues(ByKey.<K>cogroup(List.of(pairs), partitioner), new OnlyGroup<V>());
  }

  /** Each row has one group for each of the inputs, which are pairs with keys of one type. */
  public static <K> Node<Tuple2<K, List<Iterable<Object>>>> cogroup(
      List<Node<?>> inputs, Partitioner partitioner) {
    Node<?>[] placed = new Node<?>[inputs.size()];
    Arrays.setAll(
        placed,
        input ->
            partition(Unchecked.<Node<Tuple2<K, Object>>>cast(inputs.get(input)), partitioner));
    return new GroupNode<>(partitioner, placed.length, false, placed);
  }

  /**
   * Turns each key's two groups into rows. The left group can be read only once.
   *
   * @param keepsRight whether a key that only the right side has may give rows
   */
  static <K, V, W, R> Node<Tuple2<K, R>> match(
      Node<Tuple2<K, V>> left,
      Node<Tuple2<K, W>> right,
      Partitioner partitioner,
      boolean keepsRight,
      FlatMapFunction<List<Iterable<Object>>, R> rows) {
    return FlatMapNode.ofValues(
        new GroupNode<K>(
            partitioner,
            keepsRight ? 2 : 1,
            true,
            partition(left, partitioner),
            partition(right, partitioner)),
        rows);
  }

  /** {@code L} and {@code R} are {@code V} and {@code W}, or their optionals, as the kind says. */
  public static <K, V, W, L, R> Node<Tuple2<K, Tuple2<L, R>>> join(
      Node<Tuple2<K, V>> left,
      Node<Tuple2<K, W>> right,
      Partitioner partitioner,
      JoinKind kind,
      JoinKind.Optionals optionals) {
    return match(left, right, partitioner, kind.keepsRight(), kind.<L, R>rows(optionals));
  }

  private static boolean isPlaced(Node<?> pairs, Partitioner partitioner) {
    return partitioner.equals(pairs.partitioner());
  }

  private record OnlyGroup<V>() implements Function<List<Iterable<Object>>, Iterable<V>> {
    @Override
    public Iterable<V> call(List<Iterable<Object>> groups) {
      return Unchecked.cast(groups.get(0));
    }
  }
}
