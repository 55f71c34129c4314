package dev.heddle.api.action;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.PinnedRDD;
import dev.heddle.api.transform.Pairs;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.action.Collect;
import dev.heddle.dataflow.action.Least;
import dev.heddle.dataflow.action.Lookup;
import dev.heddle.dataflow.action.Take;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.FilterNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.operator.PairFunctions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The actions that bring records to the driver. */
public final class Retrieval {
  private Retrieval() {}

  public static <T> List<T> collect(RDD<T> input) {
    return joined(input.application().results(input.node(), new Collect<>()));
  }

  static <T> List<T> joined(List<List<T>> parts) {
    List<T> all = new ArrayList<>();
    for (List<T> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  public static <T> List<List<T>> collect(RDD<T> input, int... partitions) {
    return input.application().results(input.node(), partitions, new Collect<>());
  }

  /** The last value of a key wins. */
  public static <K, V> Map<K, V> collectAsMap(RDD<Tuple2<K, V>> pairs) {
    return ResultMap.of(collect(pairs));
  }

  /** Runs a job for each partition, when it is reached. */
  public static <T> Iterator<T> iterate(RDD<T> rows) {
    RDD<T> input = PinnedRDD.of(rows);
    return PulledIterator.of(
        new Concatenation<>(
            input.getNumPartitions(), partition -> collect(input, partition).get(0).iterator()));
  }

  public static <T> List<T> take(RDD<T> rows, int limit) {
    Taking<T> search = new Taking<>(rows, limit);
    while (!search.isDone()) {
      rows.application()
          .results(search.input().node(), search.nextPartitions(), new Take<T>(search.missing()))
          .forEach(search::add);
    }
    return search.taken();
  }

  public static <T> T only(List<T> noneOrOne) {
    if (noneOrOne.isEmpty()) {
      throw new UnsupportedOperationException("empty collection");
    }
    return noneOrOne.get(0);
  }

  public static <T> List<T> least(RDD<T> input, int limit, Comparator<T> order) {
    Arguments.require(limit >= 0, "Negative number of elements requested");
    if (limit == 0) {
      return new ArrayList<>();
    }
    input.application().datasets().skipIds(1);
    Least<T> least = new Least<>(limit, order);
    return Aggregation.merge(input, least, new ArrayList<>(), least::merge);
  }

  /** Reads one partition if the partitioner is known, and the key hashes alike in every JVM. */
  public static <K, V> List<V> lookup(RDD<Tuple2<K, V>> pairs, K key) {
    Partitioner partitioner = pairs.node().partitioner();
    if (partitioner == null) {
      return collect(Pairs.values(Records.filter(pairs, new PairFunctions.HasKey<>(key))));
    }
    Node<V> values =
        MapNode.of(
            new FilterNode<>(pairs.node(), new PairFunctions.HasKey<>(key)),
            new PairFunctions.Value<>());
    int[] home = {partitioner.getPartition(key)};
    Application application = pairs.application();
    List<List<V>> found = application.results(values, home, Lookup.<V>of(key, partitioner)).get(0);
    return found.isEmpty() ? joined(application.results(values, new Collect<>())) : found.get(0);
  }
}
