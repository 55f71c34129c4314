package org.apache.spark.rdd;

import dev.heddle.api.lineage.Bundles;
import dev.heddle.dataflow.operator.CoalesceNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import scala.Function1;

/** The dependency on those of a parent's partitions whose numbers pass a test. */
final class PruneDependency<T> extends Bundles<T> {
  private static final long serialVersionUID = 1L;

  PruneDependency(RDD<T> parent, Function1<Object, Object> test) {
    super(parent, passing(parent, test));
  }

  /** The test is applied at once, as on Spark. */
  private static Supplier<List<CoalesceNode.Bundle>> passing(
      RDD<?> parent, Function1<Object, Object> test) {
    List<CoalesceNode.Bundle> kept = new ArrayList<>();
    for (int partition = 0; partition < parent.getNumPartitions(); partition++) {
      if ((Boolean) test.apply(partition)) {
        kept.add(new CoalesceNode.Bundle(new int[] {partition}, List.of()));
      }
    }
    return () -> kept;
  }
}
