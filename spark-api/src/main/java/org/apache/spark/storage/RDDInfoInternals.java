package org.apache.spark.storage;

import org.jspecify.annotations.Nullable;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that tells which
 * operator of a query made an RDD.
 */
abstract class RDDInfoInternals {
  RDDInfoInternals(@Nullable String scopeJson) {}
}
