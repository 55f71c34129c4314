package dev.heddle.programs;

import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.show;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints into how many partitions a list is cut by default. */
public final class Slices {
  private Slices() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("slices"))) {
      show("slices", () -> context.parallelize(range(10)).glom().count());
    }
  }
}
