package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.rdd.RDD;

/** How an RDD's partitions come from those of one parent. */
public abstract class Dependency<T> implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public abstract RDD<T> rdd();
}
