package org.apache.spark;

import scala.collection.immutable.Seq;

/** Makes one partition from the same partition of each input. */
public interface PartitionEvaluator<T, U> {
  scala.collection.Iterator<U> eval(int partition, Seq<scala.collection.Iterator<T>> inputs);
}
