package org.apache.spark.storage;

import org.apache.spark.rdd.RDDOperationScope;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Tells which operator of a query made an RDD. */
public abstract class RDDInfoInternals {
  private final @Nullable String scopeJson;

  RDDInfoInternals(@Nullable String scopeJson) {
    this.scopeJson = scopeJson;
  }

  public Option<RDDOperationScope> scope() {
    return Option.apply(scopeJson == null ? null : RDDOperationScope.fromJson(scopeJson));
  }
}
