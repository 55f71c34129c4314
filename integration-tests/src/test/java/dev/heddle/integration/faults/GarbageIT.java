package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tasks that fill the heap with live objects, and then go on making garbage. */
class GarbageIT {
  private static final String EXPLANATION =
      "spent nearly all its time collecting garbage, because its heap is full. Raise spark.";

  private static Submit small(Submit.Mode mode) {
    return Submit.in(mode).flags("--driver-memory", "256m", "--executor-memory", "256m");
  }

  private static Submit impatient(Submit.Mode mode) {
    return small(mode).conf("spark.heddle.executor.gcTimeout", "3s");
  }

  @Tag("slow")
  @Test
  void inLocalModeTheJobFailsWithTheRemedy() {
    assertThat(impatient(Submit.Mode.LOCAL).run(Crawls.class, "4").failedWith(1))
        .contains("Job 0 failed: The driver's JVM " + EXPLANATION + "driver.memory");
  }

  @Test
  @Tag("slow")
  void anExecutorIsReplacedUnderTheDefaultsAndTheJobSucceeds() {
    Result result = small(Submit.Mode.CLIENT).run(Crawls.class, "1");

    assertThat(result.succeeded()).containsExactly("[attempt 1]");
    assertThat(result.stderr())
        .containsPattern("Executor 1 on .* died: .*" + EXPLANATION + "executor.memory");
  }

  @Test
  @Tag("slow")
  void aTaskThatStallsEveryExecutorFailsItsJobWithTheRemedy() {
    String stderr = impatient(Submit.Mode.CLIENT).run(Crawls.class, "4").failedWith(1);

    assertThat(stderr.substring(stderr.lastIndexOf("Job 0 failed")))
        .contains(EXPLANATION + "executor.memory");
  }

  @Test
  @Tag("slow")
  void aTaskThatCollectsAllTheTimeWithRoomToSpareIsLeftAlone() {
    assertThat(impatient(Submit.Mode.LOCAL).run(Collects.class).succeeded())
        .containsExactly("done");
  }

  /** Stalls in as many attempts as its argument says. */
  static final class Crawls {
    private static volatile Object garbage;

    public static void main(String[] arguments) {
      int stalling = Integer.parseInt(arguments[0]);
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        System.out.println(
            context
                .parallelize(List.of(1), 1)
                .map(
                    one -> {
                      int attempt = TaskContext.get().attemptNumber();
                      if (attempt < stalling) {
                        crawl();
                      }
                      return "attempt " + attempt;
                    })
                .collect());
      }
    }

    /** Leaves enough free that the JVM itself never gives up. */
    private static void crawl() {
      Runtime heap = Runtime.getRuntime();
      Object[] kept = null;
      while (heap.totalMemory() - heap.freeMemory() < 0.88 * heap.maxMemory()) {
        for (int count = 0; count < 10_000; count++) {
          kept = new Object[] {kept};
        }
      }
      while (!TaskContext.get().isInterrupted()) {
        garbage = new byte[1000];
      }
      garbage = kept.length + garbage.hashCode();
    }
  }

  /** Asks for collections for longer than the watch needs. */
  static final class Collects {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context
            .parallelize(List.of(1), 1)
            .foreach(
                one -> {
                  for (long start = System.nanoTime();
                      System.nanoTime() - start < 9_000_000_000L; ) {
                    System.gc();
                  }
                });
        System.out.println("done");
      }
    }
  }
}
