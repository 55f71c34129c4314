package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Long applications. */
@Tag("slow")
class EnduranceIT {
  /** Keeps each application within the time that the harness waits for one. */
  private static final int JOBS_AN_APPLICATION = 20;

  private static List<Integer> range(int size) {
    return IntStream.range(0, size).boxed().toList();
  }

  /**
   * Arguments: a scratch directory and how many jobs. In each, one or two executors die at a random
   * row of a random stage. Prints the rows and the distinct rows of each.
   */
  public static final class RandomKills {
    private static final int ROWS = 30_000;
    private static final int STAGES = 4;

    /** Each of its moments, which count the rows of all stages, kills the first to get there. */
    private record Fate(Rendezvous place, int job, List<Integer> moments) implements Serializable {
      int meet(int stage, int row) throws IOException {
        int moment = stage * ROWS + row;
        if (moments.contains(moment) && place.claim("death-" + job + "-" + moment)) {
          Runtime.getRuntime().halt(137);
        }
        return row;
      }
    }

    public static void main(String[] args) {
      Random random = new Random();
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (int job = 0; job < Integer.parseInt(args[1]); job++) {
          List<Integer> moments =
              random.ints(1 + random.nextInt(2), 0, STAGES * ROWS).boxed().toList();
          Fate fate = new Fate(new Rendezvous(args[0]), job, moments);
          List<Integer> rows =
              sc.parallelize(range(ROWS), 6)
                  .map(row -> fate.meet(0, row))
                  .repartition(6)
                  .mapToPair(row -> new Tuple2<>(new Random().nextInt(), fate.meet(1, row)))
                  .groupByKey(6)
                  .cache()
                  .flatMap(group -> group._2().iterator())
                  .map(row -> fate.meet(2, row))
                  .repartition(8)
                  .map(row -> fate.meet(3, row))
                  .collect();
          System.out.println(rows.size() + " " + rows.stream().distinct().count());
        }
      }
    }
  }

  /** Prints the MB of heap in use on the driver and an executor, after 2,000 and 20,000 jobs. */
  public static final class ManyJobs {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (int job = 1; job <= 20_000; job++) {
          var offset = sc.broadcast(new int[1000]);
          sc.parallelize(range(100), 2)
              .mapToPair(row -> new Tuple2<>(row % 7, row + offset.value().length))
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
  void everyAnswerIsRightWhileExecutorsDieAtRandom(@TempDir Path scratch) throws IOException {
    for (int left = Integer.getInteger("endurance.jobs", 6);
        left > 0;
        left -= JOBS_AN_APPLICATION) {
      int jobs = Math.min(left, JOBS_AN_APPLICATION);
      String place = Files.createTempDirectory(scratch, "deaths").toString();
      List<String> answers =
          Submit.client()
              .flags("--num-executors", 3, "--executor-memory", "512m")
              .conf("spark.executor.maxNumFailures", 1000)
              .run(RandomKills.class, place, Integer.toString(jobs))
              .succeeded();
      int deaths = new Rendezvous(place).count("death");
      System.out.println(jobs + " jobs, " + deaths + " executor deaths");
      assertThat(answers).hasSize(jobs).containsOnly("30000 30000");
      assertThat(deaths).isGreaterThanOrEqualTo(jobs);
    }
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
