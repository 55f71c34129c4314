package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** On the shared cluster, which allocates asynchronously. */
class ExecutorFaultIT extends ExecutorFaults {
  /** Its task kills every executor that it runs on. */
  public static final class Poison {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        sc.parallelize(List.of(1), 1).foreach(row -> Runtime.getRuntime().halt(137));
      }
    }
  }

  @Override
  Submit client() {
    return Submit.client();
  }

  @Override
  List<ProcessHandle> processes(String applicationId) throws IOException {
    return Cluster.get().processes(applicationId);
  }

  @Tag("slow")
  @Test
  void aTaskThatKillsItsExecutorsFailsTheJob() {
    String error =
        Submit.client().conf("spark.task.maxFailures", 2).run(Poison.class).failedWith(1);
    assertThat(error).contains("failed 2 times", "ExecutorLostFailure", "137");
  }

  /** Its only task exits the executor as if all were well. */
  public static final class Quitter {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext()) {
        context.parallelize(List.of(1), 1).foreach(number -> System.exit(0));
      }
    }
  }

  @Tag("slow")
  @Test
  void aTaskThatExitsWithZeroIsNotRetriedForEver() {
    assertThat(Submit.client().conf("spark.task.maxFailures", 2).run(Quitter.class).failedWith(1))
        .contains("failed 2 times", "ExecutorLostFailure");
  }

  /** Cancels a task that ignores it, and then runs another. Its argument is a scratch directory. */
  public static final class Stubborn {
    public static void main(String[] args) throws Exception {
      Rendezvous place = new Rendezvous(args[0]);
      try (JavaSparkContext sc = new JavaSparkContext()) {
        JavaRDD<Integer> one = sc.parallelize(List.of(1), 1);
        JavaFutureAction<Void> stuck =
            one.foreachAsync(
                row -> {
                  place.claim("running1");
                  new Semaphore(0).acquireUninterruptibly();
                });
        place.gather("running", 0, 2);
        stuck.cancel(true);
        System.out.println(one.count());
      }
    }
  }

  @Tag("slow")
  @Test
  void aTaskThatCannotBeKilledGivesUpItsSlotWithItsExecutor() {
    Submit submit =
        client()
            .flags("--num-executors", 1)
            .conf("spark.executor.heartbeatInterval", "200ms")
            .conf("spark.network.timeout", "2s");
    assertThat(submit.run(Stubborn.class, scratch.toString()).succeeded()).containsExactly("1");
  }

  @Tag("slow")
  @Test
  void executorsThatNeverRegisterAreReplacedUntilTheJobFails() {
    Submit submit =
        client()
            .flags("--num-executors", 1)
            .conf(
                "spark.executor.extraJavaOptions",
                "-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup")
            .conf("spark.heddle.executor.registrationTimeout", "500ms");
    assertThat(submit.run(Quitter.class).failedWith(1))
        .contains("Executor 2 did not start", "None of the last 3 executors reached the driver");
  }
}
