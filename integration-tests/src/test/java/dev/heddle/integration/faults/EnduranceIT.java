package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Long applications. */
@Tag("slow")
class EnduranceIT {
  private static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().toList();
  }

  /** Prints, for each of as many jobs as its argument says, the rows and the distinct rows. */
  public static final class RandomKills {
    private static final int ROWS = 30_000;

    /** A job gambles four times on each row, so about every other job loses an executor. */
    private static final int ROWS_PER_DEATH = 8 * ROWS;

    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (int job = 0; job < Integer.parseInt(args[0]); job++) {
          JavaPairRDD<Integer, Integer> scattered =
              sc.parallelize(range(ROWS), 6)
                  .map(RandomKills::gamble)
                  .repartition(6)
                  .mapToPair(row -> new Tuple2<>(new Random().nextInt(), gamble(row)));
          List<Integer> rows =
              scattered
                  .groupByKey(6)
                  .cache()
                  .flatMap(group -> group._2().iterator())
                  .map(RandomKills::gamble)
                  .repartition(8)
                  .map(RandomKills::gamble)
                  .collect();
          System.out.println(rows.size() + " " + rows.stream().distinct().count());
        }
      }
    }

    private static int gamble(int row) {
      if (new Random().nextInt(ROWS_PER_DEATH) == 0) {
        Runtime.getRuntime().halt(137);
      }
      return row;
    }
  }

  /** Prints the MB of heap in use on the driver and an executor, after 2,000 and 20,000 jobs. */
  public static final class ManyJobs {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (int job = 1; job <= 20_000; job++) {
          var offset = sc.broadcast(job);
          sc.parallelize(range(100), 2)
              .mapToPair(row -> new Tuple2<>(row % 7, row + offset.value()))
              .reduceByKey(Integer::sum)
              .cache()
              .count();
          if (job == 2000 || job == 20_000) {
            // The first rounds only find the garbage and have it freed.
            List<String> rounds = IntStream.range(0, 10).mapToObj(round -> usage(sc)).toList();
            System.out.println(rounds.get(rounds.size() - 1));
          }
        }
      }
    }

    private static String usage(JavaSparkContext sc) {
      List<Long> executors = sc.parallelize(range(2), 2).map(row -> liveMegabytes()).collect();
      return liveMegabytes() + " " + Collections.max(executors);
    }

    private static long liveMegabytes() {
      System.gc();
      return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20;
    }
  }

  @Test
  void everyAnswerIsRightWhileExecutorsDieAtRandom() {
    int jobs = Integer.getInteger("endurance.jobs", 15);
    List<String> answers =
        Submit.client()
            .flags("--num-executors", 3, "--executor-memory", "512m")
            .conf("spark.task.maxFailures", 1000)
            .conf("spark.executor.maxNumFailures", 100_000)
            .run(RandomKills.class, Integer.toString(jobs))
            .succeeded();
    assertThat(answers).hasSize(jobs).containsOnly("30000 30000");
  }

  @Test
  void memoryStaysFlatOverTwentyThousandJobs() {
    List<String> usage =
        Submit.client().flags("--num-executors", 2).run(ManyJobs.class).succeeded();
    System.out.println(usage);
    for (int process = 0; process < 2; process++) {
      long early = Long.parseLong(usage.get(0).split(" ")[process]);
      assertThat(Long.parseLong(usage.get(1).split(" ")[process])).isLessThan(early + 8);
    }
  }
}
