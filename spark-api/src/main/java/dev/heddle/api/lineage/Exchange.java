package dev.heddle.api.lineage;

import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.sort.SortNode;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.SparkEnv;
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
    @Nullable Sorting<K> sorting) {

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

  /** Refuses a serializer that Heddle does not know. */
  public Exchange {
    if (serializer != null) {
      new Settings(serializer.settings()).get(DataSettings.SERIALIZER);
    }
  }

  public static <K, V> Exchange<K, V, V> plain(Partitioner partitioner) {
    return new Exchange<>(partitioner, null, null, false, null);
  }

  /** The node that gives each reducer's records. */
  public Node<Tuple2<K, C>> over(RDD<? extends Product2<K, V>> input) {
    Node<Tuple2<K, V>> pairs = Unchecked.cast(input.node());
    Class<?> type = input.elementClassTag().runtimeClass();
    if (Product2.class.isAssignableFrom(type) && !Tuple2.class.isAssignableFrom(type)) {
      pairs = MapNode.of(Unchecked.<Node<Product2<K, V>>>cast(pairs), new AsTuple<>());
    }
    Map<String, String> own =
        serializer == null
                || serializer
                    .settings()
                    .equals(Objects.requireNonNull(SparkEnv.get()).serializer().settings())
            ? null
            : serializer.settings();
    Node<Tuple2<K, C>> received;
    if (Dialect.isGrouping(aggregator)) {
      Node<Tuple2<K, V>> placed = ByKey.shuffle(pairs, partitioner, null, false, own);
      received = Unchecked.cast(Dialect.SCALA.group(placed, partitioner));
    } else {
      received = ByKey.shuffle(pairs, partitioner, aggregator, early, own);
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
