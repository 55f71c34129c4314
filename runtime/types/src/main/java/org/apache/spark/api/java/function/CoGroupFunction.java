package org.apache.spark.api.java.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns the two groups of one key into any number of records. */
@FunctionalInterface
public interface CoGroupFunction<K, V1, V2, R> extends Serializable {
  Iterator<R> call(K key, Iterator<V1> left, Iterator<V2> right) throws Exception;
}
