package dev.heddle.integration.monitoring;

import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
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
        LongAccumulator seen = context.sc().longAccumulator("numbers seen");
        JavaPairRDD<Integer, Integer> sums =
            numbers
                .mapToPair(
                    number -> {
                      seen.add(1);
                      return new Tuple2<>(number % 10, number);
                    })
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

  /** Prints the exception of a failed job, and then throws another. */
  public static final class FailsAfterRecovering {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.parallelize(List.of("two"), 1).map(Long::parseLong).collect();
      } catch (Exception e) {
        e.printStackTrace();
      }
      throw new IllegalStateException("No fallback\nfor this day");
    }
  }

  /** Its one task prints, and then runs until a file exists. A slow shutdown hook prints last. */
  public static final class Waits {
    static final List<String> LINES =
        IntStream.range(0, 100).mapToObj(number -> "line " + number).toList();

    public static void main(String[] arguments) {
      System.out.println("said first");
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    LockSupport.parkNanos(300_000_000);
                    System.out.println("said by a hook");
                  }));
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context
            .parallelize(List.of(arguments[0]), 1)
            .foreach(
                file -> {
                  LINES.forEach(System.out::println);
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

  /** Caches four partitions of 4 MiB, and then four more. */
  public static final class CachesTwice {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        List<JavaRDD<byte[]>> kept = new ArrayList<>();
        for (String name : List.of("older", "newer")) {
          JavaRDD<byte[]> blocks =
              context.parallelize(List.of(1, 2, 3, 4), 4).map(number -> new byte[4 << 20]);
          kept.add(blocks.setName(name).cache());
          blocks.count();
        }
        Reference.reachabilityFence(kept);
      }
    }
  }

  /** Computes one slow partition twice. */
  public static final class Wasteful {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        AtomicInteger millis = new AtomicInteger(3200);
        JavaRDD<Integer> slow =
            context
                .parallelize(List.of(1), 1)
                .map(
                    one -> {
                      Thread.sleep(millis.get());
                      return one;
                    });
        slow.count();
        millis.set(1100);
        slow.collect();
      }
    }
  }

  /** Runs a million tasks in 2,000 jobs, and then waits until a file exists. */
  public static final class Million {
    public static void main(String[] arguments) throws InterruptedException {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        JavaRDD<Integer> numbers =
            context.parallelize(IntStream.range(0, 500).boxed().toList(), 500);
        for (int job = 0; job < 2000; job++) {
          numbers.count();
        }
        System.out.println("done");
        while (!Files.exists(Path.of(arguments[0]))) {
          Thread.sleep(50);
        }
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
