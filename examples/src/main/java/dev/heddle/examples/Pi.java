package dev.heddle.examples;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Estimates pi by throwing darts at a square. Argument: the number of tasks, 10 by default. */
public final class Pi {
  private static final int DARTS_A_TASK = 1_000_000;

  private Pi() {}

  public static void main(String[] args) {
    int tasks = args.length == 0 ? 10 : Integer.parseInt(args[0]);
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf().setAppName("Pi"))) {
      long hits =
          context
              .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
              .map(Pi::hits)
              .reduce(Long::sum);
      System.out.println("Pi is roughly " + 4.0 * hits / tasks / DARTS_A_TASK);
    }
  }

  private static long hits(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long hits = 0;
    for (int dart = 0; dart < DARTS_A_TASK; dart++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      hits += x * x + y * y <= 1 ? 1 : 0;
    }
    return hits;
  }
}
