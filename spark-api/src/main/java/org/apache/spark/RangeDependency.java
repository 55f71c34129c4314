package org.apache.spark;

import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import org.apache.spark.rdd.RDD;

/** A range of partitions reads a range of the parent's, one to one. */
public class RangeDependency<T> extends NarrowDependency<T> {
  private static final long serialVersionUID = 1L;

  private final int parentStart;
  private final int start;
  private final int length;

  public RangeDependency(RDD<T> parent, int parentStart, int start, int length) {
    super(parent);
    this.parentStart = parentStart;
    this.start = start;
    this.length = length;
  }

  @Override
  public scala.collection.immutable.List<Object> getParents(int partition) {
    int offset = partition - start;
    return ScalaCollections.list(
        offset >= 0 && offset < length ? List.of(parentStart + offset) : List.of());
  }
}
