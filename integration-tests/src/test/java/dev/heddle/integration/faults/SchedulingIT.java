package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulingIT {
  /** Arguments: a scratch directory, and how many tasks should run at once. */
  public static final class Program {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        JavaRDD<Integer> tasks = sc.parallelize(Collections.nCopies(40, 0), 40);
        System.out.println(mostAtOnce(tasks, new Rendezvous(args[0]), Integer.parseInt(args[1])));
        System.out.println(tasks.map(zero -> failBeforeAttempt(3)).take(2));
        try {
          tasks
              .map(zero -> failBeforeAttempt(TaskContext.getPartitionId() == 39 ? 4 : 0))
              .saveAsTextFile("file:" + args[0] + "/output");
        } catch (Exception e) {
          System.out.println(e.getClass().getName() + " caused by " + e.getCause());
        }
      }
    }

    private static int mostAtOnce(JavaRDD<Integer> tasks, Rendezvous place, int expected) {
      List<Integer> seen =
          tasks
              .map(
                  zero -> {
                    int task = TaskContext.getPartitionId();
                    place.claim("running" + task);
                    place.gather("started", task, expected);
                    int running = place.count("running");
                    place.gather("counted", task, expected);
                    place.release("running" + task);
                    return running;
                  })
              .collect();
      return Collections.max(seen);
    }

    private static int failBeforeAttempt(int wanted) throws IOException {
      int attempt = TaskContext.get().attemptNumber();
      if (attempt < wanted) {
        throw new IOException("attempt " + attempt);
      }
      return attempt;
    }
  }

  @Test
  void fillsExactlyTheSlotsAndGivesATaskFourAttempts(@TempDir Path scratch) {
    List<String> printed =
        Submit.cluster()
            .flags("--num-executors", 2, "--executor-cores", 4, "--executor-memory", "512m")
            .conf("spark.task.cpus", 2)
            .run(Program.class, scratch.toString(), "4")
            .succeeded();
    assertThat(printed)
        .containsExactly(
            "4",
            "[3, 3]",
            "org.apache.spark.SparkException caused by java.io.IOException: attempt 3");
    // The job that failed had committed most of its tasks.
    assertThat(scratch.resolve("output").toFile().list()).doesNotContain("_SUCCESS", "part-00000");
  }

  /**
   * Needs three executors at once, crashes them all, and waits until their successors idle away.
   */
  public static final class Elastic {
    public static void main(String[] args) throws InterruptedException {
      Rendezvous place = new Rendezvous(args[0]);
      try (JavaSparkContext sc = new JavaSparkContext()) {
        ExecutorWatch executors = ExecutorWatch.on(sc);
        JavaRDD<Integer> tasks =
            sc.parallelize(List.of(0, 1, 2), 3)
                .map(
                    task -> {
                      if (place.claim("first" + task)) {
                        place.gather("together", task, 3);
                        Runtime.getRuntime().halt(137);
                      }
                      return task;
                    });
        System.out.println(tasks.collect());
        while (!executors.reasonsForLeaving.take().equals("It was idle")) {
          System.out.println("crashed");
        }
      }
    }
  }

  @Tag("slow")
  @Test
  void dynamicAllocationRaisesTheLimitOnFailuresAsItGrows(@TempDir Path scratch) {
    Submit submit =
        Submit.client()
            .flags("--executor-memory", "512m")
            .conf("spark.dynamicAllocation.enabled", true)
            .conf("spark.dynamicAllocation.schedulerBacklogTimeout", "100ms")
            .conf("spark.dynamicAllocation.executorIdleTimeout", "500ms");
    assertThat(submit.run(Elastic.class, scratch.toString()).succeeded())
        .containsExactly("[0, 1, 2]", "crashed", "crashed", "crashed");
  }
}
