package org.apache.spark.sql;

import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** What a reader gives. It can only be turned into an RDD. */
public class Dataset<T> {
  private final Supplier<RDD<T>> plan;
  private @Nullable RDD<T> rdd;

  Dataset(Supplier<RDD<T>> plan) {
    this.plan = plan;
  }

  public synchronized RDD<T> rdd() {
    if (rdd == null) {
      rdd = plan.get();
    }
    return rdd;
  }

  public JavaRDD<T> toJavaRDD() {
    return rdd().toJavaRDD();
  }

  public JavaRDD<T> javaRDD() {
    return toJavaRDD();
  }
}
