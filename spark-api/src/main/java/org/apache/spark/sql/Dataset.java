package org.apache.spark.sql;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;

/** What a reader gives. All that can be done with it is to take its RDD. */
public class Dataset<T> {
  private final RDD<T> rdd;

  Dataset(RDD<T> rdd) {
    this.rdd = rdd;
  }

  public RDD<T> rdd() {
    return rdd;
  }

  public JavaRDD<T> toJavaRDD() {
    return rdd.toJavaRDD();
  }

  public JavaRDD<T> javaRDD() {
    return toJavaRDD();
  }
}
