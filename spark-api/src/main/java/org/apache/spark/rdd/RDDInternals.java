package org.apache.spark.rdd;

import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives an RDD
 * what those libraries need.
 */
abstract class RDDInternals {
  /** Serialization must be able to call this from a subclass in any package. */
  protected RDDInternals() {}

  void noteScope(SparkContext context) {}

  public final @Nullable String scopeJson() {
    return null;
  }
}
