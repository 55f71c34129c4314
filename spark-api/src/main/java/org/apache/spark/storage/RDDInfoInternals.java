package org.apache.spark.storage;

import org.jspecify.annotations.Nullable;

/** A seam: beside a Spark home, it tells which operator of a query made an RDD. */
abstract class RDDInfoInternals {
  RDDInfoInternals(@Nullable String scopeJson) {}
}
