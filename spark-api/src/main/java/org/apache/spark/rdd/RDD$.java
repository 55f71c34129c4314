package org.apache.spark.rdd;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.WritableFactory;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.math.Numeric;
import scala.math.Ordering;
import scala.reflect.ClassTag;
import scala.runtime.Null$;

/** The conversions that give Scala's RDDs of pairs and numbers their methods. */
public final class RDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final RDD$ MODULE$ = new RDD$();

  private RDD$() {}

  public <K, V> PairRDDFunctions<K, V> rddToPairRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      @Nullable Ordering<K> order) {
    return RDD.rddToPairRDDFunctions(rdd, keyTag, valueTag, order);
  }

  public <K, V> @Nullable Null$ rddToPairRDDFunctions$default$4(RDD<Tuple2<K, V>> rdd) {
    return RDD.rddToPairRDDFunctions$default$4(rdd);
  }

  public <K, V> OrderedRDDFunctions<K, V, Tuple2<K, V>> rddToOrderedRDDFunctions(
      RDD<Tuple2<K, V>> rdd, Ordering<K> order, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return RDD.rddToOrderedRDDFunctions(rdd, order, keyTag, valueTag);
  }

  public <T> AsyncRDDActions<T> rddToAsyncRDDActions(RDD<T> rdd, ClassTag<T> tag) {
    return RDD.rddToAsyncRDDActions(rdd, tag);
  }

  public <K, V> SequenceFileRDDFunctions<K, V> rddToSequenceFileRDDFunctions(
      RDD<Tuple2<K, V>> rdd,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      WritableFactory<K> keys,
      WritableFactory<V> values) {
    return RDD.rddToSequenceFileRDDFunctions(rdd, keyTag, valueTag, keys, values);
  }

  public DoubleRDDFunctions doubleRDDToDoubleRDDFunctions(RDD<Object> rdd) {
    return RDD.doubleRDDToDoubleRDDFunctions(rdd);
  }

  public <T> DoubleRDDFunctions numericRDDToDoubleRDDFunctions(RDD<T> rdd, Numeric<T> numeric) {
    return RDD.numericRDDToDoubleRDDFunctions(rdd, numeric);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
