package org.apache.spark.rdd;

import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** What Spark's libraries ask of an RDD. Its state is not sent to tasks. */
public abstract class RDDInternals {
  private @Nullable String scopeJson;

  /** Serialization must be able to call this from a subclass in any package. */
  protected RDDInternals() {}

  void noteScope(SparkContext context) {
    scopeJson = context.getLocalProperty(SparkContext$.MODULE$.RDD_SCOPE_KEY());
  }

  public final @Nullable String scopeJson() {
    return scopeJson;
  }

  /** The scope of the query operator that made this RDD, if one did. */
  public Option<RDDOperationScope> scope() {
    return Option.apply(scopeJson == null ? null : RDDOperationScope.fromJson(scopeJson));
  }
}
