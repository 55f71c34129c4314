package org.apache.spark.rdd;

import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** A seam: beside a Spark home, it gives an RDD what Spark's libraries ask of one. */
abstract class RDDInternals {
  /** Serialization must be able to call this from a subclass in any package. */
  protected RDDInternals() {}

  void noteScope(SparkContext context) {}

  public final @Nullable String scopeJson() {
    return null;
  }
}
