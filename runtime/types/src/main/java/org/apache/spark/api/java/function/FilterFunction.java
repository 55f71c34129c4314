package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Says whether to keep a record. */
@FunctionalInterface
public interface FilterFunction<T> extends Serializable {
  boolean call(T record) throws Exception;
}
