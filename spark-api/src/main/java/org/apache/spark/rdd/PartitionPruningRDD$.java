package org.apache.spark.rdd;

import dev.heddle.types.bridge.ScalaSerializable;
import scala.Function1;

/** Makes a {@link PartitionPruningRDD}. */
public final class PartitionPruningRDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final PartitionPruningRDD$ MODULE$ = new PartitionPruningRDD$();

  private PartitionPruningRDD$() {}

  public <T> PartitionPruningRDD<T> create(RDD<T> parent, Function1<Object, Object> test) {
    return PartitionPruningRDD.create(parent, test);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
