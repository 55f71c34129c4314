package org.apache.spark;

import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import org.apache.spark.rdd.RDD;

/** Each partition reads the parent's partition of the same number. */
public class OneToOneDependency<T> extends NarrowDependency<T> {
  private static final long serialVersionUID = 1L;

  public OneToOneDependency(RDD<T> parent) {
    super(parent);
  }

  @Override
  public scala.collection.immutable.List<Object> getParents(int partition) {
    return ScalaCollections.list(List.of(partition));
  }
}
