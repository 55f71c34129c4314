package org.apache.spark.api.java;

import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a local context. */
@Timeout(120)
abstract class LocalContext {
  JavaSparkContext context;

  @BeforeEach
  void start() {
    context = new JavaSparkContext("local[2]", "test", settings());
  }

  SparkConf settings() {
    return new SparkConf(false);
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  JavaRDD<Integer> numbers(int count, int slices) {
    return context.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }
}
