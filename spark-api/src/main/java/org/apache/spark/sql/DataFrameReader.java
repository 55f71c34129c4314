package org.apache.spark.sql;

import org.apache.spark.SparkContext;

/** Reads text, and nothing else. */
public class DataFrameReader {
  private final SparkContext context;

  DataFrameReader(SparkContext context) {
    this.context = context;
  }

  public Dataset<String> textFile(String path) {
    return new Dataset<>(context.textFile(path, context.defaultParallelism()));
  }

  public Dataset<String> textFile(String... paths) {
    return paths.length == 0
        ? new Dataset<>(context.emptyRDD(null))
        : textFile(String.join(",", paths));
  }
}
