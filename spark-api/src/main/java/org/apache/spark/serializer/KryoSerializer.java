package org.apache.spark.serializer;

import org.apache.spark.SparkConf;

/** Lets records be of classes that are not {@code Serializable}. */
public class KryoSerializer extends Serializer {
  public KryoSerializer(SparkConf conf) {
    super(conf);
  }
}
