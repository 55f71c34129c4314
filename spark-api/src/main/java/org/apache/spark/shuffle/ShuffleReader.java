package org.apache.spark.shuffle;

import scala.Product2;

/** Reads what a shuffle has sent to some reducers. */
public interface ShuffleReader<K, C> {
  scala.collection.Iterator<Product2<K, C>> read();
}
