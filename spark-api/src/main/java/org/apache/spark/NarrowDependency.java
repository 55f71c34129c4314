package org.apache.spark;

import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** Each partition reads a few of the parent's, within its own task. */
public abstract class NarrowDependency<T> extends Dependency<T> {
  private static final long serialVersionUID = 1L;

  private final RDD<T> parent;

  public NarrowDependency(RDD<T> parent) {
    this.parent = parent;
  }

  /** The numbers of the parent's partitions that one partition reads. */
  public abstract Seq<Object> getParents(int partition);

  @Override
  public RDD<T> rdd() {
    return parent;
  }
}
