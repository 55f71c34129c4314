package org.apache.spark.rdd;

import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import scala.Enumeration;

/** Tells from an RDD's dependencies what Spark would say of its order. */
final class Determinism {
  private Determinism() {}

  static Enumeration.Value of(List<Dependency<?>> dependencies) {
    DeterministicLevel$ levels = DeterministicLevel$.MODULE$;
    Enumeration.Value worst = levels.DETERMINATE();
    for (Dependency<?> dependency : dependencies) {
      Enumeration.Value level = dependency.rdd().outputDeterministicLevel();
      if (dependency instanceof ShuffleDependency<?, ?, ?> shuffle
          && level != levels.INDETERMINATE()) {
        boolean fixed = shuffle.keyOrdering().isDefined() && shuffle.aggregator().isDefined();
        level = fixed ? levels.DETERMINATE() : levels.UNORDERED();
      }
      worst = level.id() > worst.id() ? level : worst;
    }
    return worst;
  }
}
