package org.apache.spark.api.java.function;

import java.io.Serializable;

/** Turns a record into another. */
@FunctionalInterface
public interface MapFunction<T, U> extends Serializable {
  U call(T record) throws Exception;
}
