package dev.heddle.integration.monitoring;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The programs that the monitoring tests submit. */
final class Programs {
  /** Would do harm as markup, and to a terminal. */
  static final String HOSTILE = "</script><img src=x onerror=\"document.title='hacked'\">\033[2J";

  private Programs() {}

  /** Two jobs that share a shuffle and a cache. With a file's name, then waits until it exists. */
  public static final class Counts {
    public static void main(String[] arguments) throws InterruptedException {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.setJobDescription(HOSTILE);
        JavaRDD<Integer> numbers =
            context
                .parallelize(IntStream.range(0, 1000).boxed().toList(), 4)
                .setName("numbers")
                .cache();
        JavaPairRDD<Integer, Integer> sums =
            numbers
                .mapToPair(number -> new Tuple2<>(number % 10, number))
                .reduceByKey(Integer::sum, 3);
        sums.collect();
        System.out.println("keys " + sums.count());
        while (arguments.length > 0 && !Files.exists(Path.of(arguments[0]))) {
          Thread.sleep(50);
        }
      }
    }
  }

  /** Sums the lines of a file, and never stops its context. */
  public static final class SumsLines {
    public static void main(String[] arguments) {
      JavaSparkContext context = new JavaSparkContext(new SparkConf());
      context.parallelize(List.of(1, 2), 2).count();
      System.out.println(context.textFile(arguments[0], 1).map(SumsLines::parse).reduce(Long::sum));
    }

    private static long parse(String line) {
      try {
        return Long.parseLong(line);
      } catch (NumberFormatException e) {
        throw new IllegalStateException("A bad line", e);
      }
    }
  }

  /** Its one task prints, and then runs until a file exists. */
  public static final class Waits {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context
            .parallelize(List.of(arguments[0]), 1)
            .foreach(
                file -> {
                  System.out.println("said by the task");
                  System.err.println("with an escape \033[2J");
                  while (!Files.exists(Path.of(file))) {
                    Thread.sleep(50);
                  }
                });
        System.out.println("said by the driver");
      }
    }
  }

  /** Takes memory outside the heap until it is killed: in its task, or with an argument in main. */
  public static final class Hoards {
    public static void main(String[] arguments) throws InterruptedException {
      if (arguments.length > 0) {
        hoard();
      }
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.parallelize(List.of(1), 1).foreach(one -> hoard());
      }
    }

    private static void hoard() throws InterruptedException {
      java.nio.ByteBuffer held = java.nio.ByteBuffer.allocateDirect(1200 << 20);
      Thread.sleep(Long.MAX_VALUE);
      held.clear();
    }
  }
}
