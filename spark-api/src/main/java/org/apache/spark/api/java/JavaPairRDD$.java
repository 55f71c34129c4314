package org.apache.spark.api.java;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The static methods of {@link JavaPairRDD}, as Scala calls them. */
public final class JavaPairRDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final JavaPairRDD$ MODULE$ = new JavaPairRDD$();

  private JavaPairRDD$() {}

  public <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return JavaPairRDD.fromRDD(rdd, keyTag, valueTag);
  }

  public <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> pairs) {
    return JavaPairRDD.fromJavaRDD(pairs);
  }

  public <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> wrapper) {
    return JavaPairRDD.toRDD(wrapper);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
