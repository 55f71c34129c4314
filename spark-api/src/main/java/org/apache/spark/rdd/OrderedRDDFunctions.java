package org.apache.spark.rdd;

import dev.heddle.api.logging.Logged;
import dev.heddle.api.transform.Pairs;
import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.Partitioner;
import scala.Product2;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** What Scala's RDDs of pairs can do if their keys have an order. */
public class OrderedRDDFunctions<K, V, P extends Product2<K, V>>
    implements Logged, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final RDD<P> pairs;
  private final Ordering<K> order;

  public OrderedRDDFunctions(
      RDD<P> pairs,
      Ordering<K> order,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      ClassTag<P> pairTag) {
    this.pairs = pairs;
    this.order = order;
  }

  public RDD<Tuple2<K, V>> sortByKey(boolean ascending, int partitions) {
    return Pairs.sort(pairs, order, ascending, partitions);
  }

  public boolean sortByKey$default$1() {
    return true;
  }

  public int sortByKey$default$2() {
    return pairs.getNumPartitions();
  }

  public RDD<Tuple2<K, V>> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return Pairs.sortWithin(pairs, partitioner, order);
  }

  public RDD<P> filterByRange(K lower, K upper) {
    return Pairs.filterByRange(pairs, order, lower, upper);
  }
}
