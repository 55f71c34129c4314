package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Acts on a partition. */
@FunctionalInterface
public interface ForeachPartitionFunction<T> extends Serializable {
  void call(Iterator<T> records) throws Exception;
}
