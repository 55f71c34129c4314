package dev.heddle.api.lineage;

import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.sort.SortNode;
import dev.heddle.dataflow.stream.StreamShuffle;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;

/**
 * What a shuffle does to its pairs, in the engine's terms.
 *
 * @param serializer null for the application's
 * @param early whether values are combined before they are sent too
 * @param sorting null if the reducers do not sort
 */
public record Exchange<K, V, C>(
    Partitioner partitioner,
    @Nullable Serializer serializer,
    @Nullable Aggregator<V, C> aggregator,
    boolean early,
    @Nullable Sorting<K> sorting)
    implements Serializable {

  /** A null order is the keys' natural one. */
  public record Sorting<K>(@Nullable Comparator<K> order, boolean ascending)
      implements Serializable {
    public Comparator<K> comparator() {
      Comparator<K> rising = order == null ? Unchecked.cast(Comparator.naturalOrder()) : order;
      return ascending ? rising : Collections.reverseOrder(rising);
    }

    public <V> Node<Tuple2<K, V>> sort(Node<Tuple2<K, V>> placed, Partitioner partitioner) {
      return new SortNode<>(
          placed, order, ascending, partitioner instanceof RangePartitioner ? null : partitioner);
    }
  }

  public static <K, V> Exchange<K, V, V> plain(Partitioner partitioner) {
    return new Exchange<>(partitioner, null, null, false, null);
  }

  /** The node that gives each reducer's records as they were sent. */
  public ShuffledNode<?> send(RDD<? extends Product2<K, V>> input) {
    Node<Tuple2<K, V>> pairs = Unchecked.cast(input.node());
    Class<?> type = input.elementClassTag().runtimeClass();
    if (Product2.class.isAssignableFrom(type) && !Tuple2.class.isAssignableFrom(type)) {
      pairs = MapNode.of(Unchecked.<Node<Product2<K, V>>>cast(pairs), new AsTuple<>());
    }
    Aggregator<V, C> combining = early && !Dialect.isGrouping(aggregator) ? aggregator : null;
    if (serializer == null || SerializerInternals.isApplications(serializer)) {
      return ByKey.send(pairs, partitioner, combining, null);
    }
    Map<String, String> settings = SerializerInternals.settings(serializer);
    return settings != null
        ? ByKey.send(pairs, partitioner, combining, settings)
        : StreamShuffle.send(
            combining == null ? Unchecked.cast(input.node()) : pairs,
            partitioner,
            combining,
            SerializerInternals.format(serializer),
            SerializerInternals.codec());
  }

  /** Combines and sorts what was sent. Gives {@code sent} itself if the reducers do neither. */
  public Node<Tuple2<K, C>> receive(Node<?> sent) {
    Node<Tuple2<K, C>> received;
    if (aggregator == null) {
      received = Unchecked.cast(sent);
    } else if (Dialect.isGrouping(aggregator)) {
      received = Dialect.SCALA.group(sent, partitioner);
    } else {
      received = ByKey.combineSent(sent, partitioner, aggregator, early);
    }
    return sorting == null ? received : sorting.sort(received, partitioner);
  }

  private record AsTuple<K, V>() implements Function<Product2<K, V>, Tuple2<K, V>> {
    @Override
    public Tuple2<K, V> call(Product2<K, V> pair) {
      return new Tuple2<>(pair._1(), pair._2());
    }
  }
}
