package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.api.lineage.Bundles;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import scala.Function1;
import scala.reflect.ClassTag;

/** Those of a parent's partitions whose numbers pass a test. The others are never computed. */
public class PartitionPruningRDD<T> extends BuiltInRDD<T> {
  private static final long serialVersionUID = 1L;

  public PartitionPruningRDD(RDD<T> parent, Function1<Object, Object> test, ClassTag<T> tag) {
    super(parent.context(), List.of(new PruneDependency<>(parent, test)), tag);
  }

  public static <T> PartitionPruningRDD<T> create(RDD<T> parent, Function1<Object, Object> test) {
    return new PartitionPruningRDD<>(parent, test, parent.elementClassTag());
  }

  @Override
  protected Node<T> newOperator() {
    return Unchecked.<Bundles<T>>cast(dependencyList().get(0)).newOperator();
  }

  @Override
  protected boolean isExtended() {
    return getClass() != PartitionPruningRDD.class;
  }
}
