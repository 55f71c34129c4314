package dev.heddle.integration.monitoring;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The programs that the browser watches. Each waits until the file that it is given exists. */
final class UiPrograms {
  static final String MESSAGE = "Bad record:\n  field <b>price</b> is empty\n  in line 7";
  static final String LONG_NAME = "load " + "warehouse/".repeat(12) + "the_end";

  private UiPrograms() {}

  private static void await(String file) throws InterruptedException {
    while (!Files.exists(Path.of(file))) {
      Thread.sleep(50);
    }
  }

  private static JavaRDD<Integer> numbers(JavaSparkContext context, int partitions) {
    return context.parallelize(IntStream.range(0, partitions).boxed().toList(), partitions);
  }

  /**
   * Of 300 jobs, number 123 is the slowest, and every third is in a group. Job 300 fails in its
   * first stage, job 301 is cancelled in its first, and one task of job 302 runs on.
   */
  public static final class Busy {
    public static void main(String[] arguments) throws Exception {
      String gate = arguments[0];
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        long longest = 0;
        for (int job = 0; job < 300; job++) {
          context.setJobGroup(job % 3 == 0 ? "nightly" : "nightly-2", "step " + job, true);
          long began = System.nanoTime();
          long millis = job == 123 ? 1000 + longest / 1_000_000 : 0;
          numbers(context, 1).foreach(one -> Thread.sleep(millis));
          longest = Math.max(longest, System.nanoTime() - began);
        }
        context.setJobGroup(Programs.HOSTILE, LONG_NAME, true);
        try {
          numbers(context, 1)
              .<Integer, Integer>mapToPair(
                  one -> {
                    throw new IllegalStateException(MESSAGE);
                  })
              .groupByKey(2)
              .count();
        } catch (Exception expected) {
          System.out.println("failed");
        }
        cancelOne(context, gate);
        context.setJobDescription("straggles");
        numbers(context, 9).foreach(number -> await(number == 4 ? gate : "/"));
      }
    }

    private static void cancelOne(JavaSparkContext context, String gate) throws Exception {
      String started = gate + ".started";
      JavaFutureAction<Long> job =
          numbers(context, 1)
              .mapToPair(
                  one -> {
                    Files.createFile(Path.of(started));
                    await(gate);
                    return new Tuple2<>(one, one);
                  })
              .groupByKey(2)
              .countAsync();
      await(started);
      job.cancel(true);
      System.out.println("cancelled");
    }
  }

  /** Two tasks wait. Then, as the second argument says, one throws, main does, or it exits. */
  public static final class Ends {
    public static void main(String[] arguments) {
      String gate = arguments[0];
      String how = arguments[1];
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        numbers(context, 2)
            .foreach(
                number -> {
                  await(gate);
                  if (how.equals("task") && number == 0) {
                    throw new IllegalStateException(MESSAGE);
                  } else if (how.equals("task")) {
                    Thread.sleep(Long.MAX_VALUE);
                  }
                });
        if (how.equals("main")) {
          throw new IllegalStateException(MESSAGE);
        } else if (how.equals("exit")) {
          System.exit(3);
        }
      }
    }
  }

  /** Runs jobs until two executors have each printed. */
  public static final class PrintsOnEach {
    public static void main(String[] arguments) throws InterruptedException {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        JavaRDD<String> executors =
            numbers(context, 4)
                .map(
                    number -> {
                      Thread.sleep(100);
                      System.out.println("said on executor " + SparkEnv.get().executorId());
                      return SparkEnv.get().executorId();
                    });
        while (!executors.collect().containsAll(List.of("1", "2"))) {
          System.out.println("once more");
        }
        System.out.println("printed");
        await(arguments[0]);
      }
    }
  }
}
