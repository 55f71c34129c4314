package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** An executor fails halfway through a stage whose input is different each time it is computed. */
class ExecutorFaultIT {
  private static final int ROWS = 20_000;
  private static final int PARTITIONS = 12;

  @TempDir Path scratch;

  enum Fault {
    CRASH,
    FREEZE,
    EXHAUST_MEMORY;

    void strike() throws Exception {
      if (this == CRASH) {
        Runtime.getRuntime().halt(137);
      } else if (this == FREEZE) {
        String self = Long.toString(ProcessHandle.current().pid());
        new ProcessBuilder("bash", "-c", "kill -STOP " + self).start().waitFor();
      } else {
        List<long[]> hoard = new ArrayList<>();
        while (true) {
          hoard.add(new long[1 << 22]);
        }
      }
    }
  }

  /** Arguments: a scratch directory and a fault, which strikes once in each of two jobs. */
  public static final class Program {
    public static void main(String[] args) {
      Rendezvous place = new Rendezvous(args[0]);
      Fault fault = Fault.valueOf(args[1]);
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        LongAccumulator counted = sc.sc().longAccumulator();
        JavaRDD<Integer> rows = rows(sc, place, "collect", fault);
        List<Integer> collected =
            rows.map(
                    row -> {
                      counted.add(1);
                      return row;
                    })
                .collect();
        System.out.println(describe(collected) + ", " + counted.value() + " counted");

        String output = "file:" + args[0] + "/output";
        rows(sc, place, "save", fault).saveAsTextFile(output);
        System.out.println(describe(sc.textFile(output).collect()));
      }
    }

    private static JavaRDD<Integer> rows(
        JavaSparkContext sc, Rendezvous place, String job, Fault fault) {
      return sc.parallelize(IntStream.range(0, ROWS).boxed().toList(), 2)
          .mapPartitions(
              numbers -> {
                // Both executors, also a replacement, must hold map output.
                place.gather(job + "-map", TaskContext.getPartitionId(), 2);
                return numbers;
              })
          .mapToPair(number -> new Tuple2<>(new Random().nextLong(), number))
          .groupByKey(PARTITIONS)
          .flatMap(group -> group._2().iterator())
          .mapPartitions(
              numbers -> {
                if (TaskContext.getPartitionId() == PARTITIONS / 2 && place.claim(job + "-fault")) {
                  fault.strike();
                }
                return numbers;
              });
    }

    private static String describe(List<?> rows) {
      return rows.size() + " rows, " + rows.stream().distinct().count() + " distinct";
    }
  }

  /** Its task kills every executor that it runs on. */
  public static final class Poison {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        sc.parallelize(List.of(1), 1).foreach(row -> Fault.CRASH.strike());
      }
    }
  }

  private void survives(Fault fault, Submit submit) {
    Result result =
        submit
            .flags("--num-executors", 2, "--executor-memory", "512m")
            .run(Program.class, scratch.toString(), fault.name());
    assertThat(result.succeeded())
        .containsExactly("20000 rows, 20000 distinct, 20000 counted", "20000 rows, 20000 distinct");
    assertThat(scratch.toFile().list()).contains("collect-fault", "save-fault");
  }

  @Test
  void aKilledExecutorIsReplacedAndEveryRowArrivesOnce() {
    survives(Fault.CRASH, Submit.client());
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"FREEZE", "EXHAUST_MEMORY"})
  void everyRowArrivesOnceInClusterMode(Fault fault) {
    survives(
        fault,
        Submit.cluster()
            .conf("spark.executor.heartbeatInterval", "500ms")
            .conf("spark.network.timeout", "8s"));
  }

  @Tag("slow")
  @Test
  void aTaskThatKillsItsExecutorsFailsTheJob() {
    String error =
        Submit.client().conf("spark.task.maxFailures", 2).run(Poison.class).failedWith(1);
    assertThat(error).contains("failed 2 times", "ExecutorLostFailure", "137");
  }
}
