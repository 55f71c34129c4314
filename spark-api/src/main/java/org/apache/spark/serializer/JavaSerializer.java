package org.apache.spark.serializer;

import org.apache.spark.SparkConf;

/** The default: records must be {@code Serializable}. */
public class JavaSerializer extends Serializer {
  public JavaSerializer(SparkConf conf) {
    super(conf);
  }
}
