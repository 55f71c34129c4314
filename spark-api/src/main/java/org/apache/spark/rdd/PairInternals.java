package org.apache.spark.rdd;

import dev.heddle.types.bridge.ScalaFunctions;
import org.apache.spark.api.java.function.Function2;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives MLlib
 * the order of keys that it depends on.
 */
final class PairInternals {
  private PairInternals() {}

  static <V> Function2<V, V, V> merge(scala.Function2<V, V, V> function) {
    return new ScalaFunctions.Binary<>(function);
  }
}
