package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults that begin in an executor or the driver. */
class ExecutorFaultIT {
  @TempDir Path scratch;

  /** Its task kills every executor that it runs on. */
  public static final class Poison {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        sc.parallelize(List.of(1), 1).foreach(row -> Runtime.getRuntime().halt(137));
      }
    }
  }

  private Result survive(Fault fault, Submit submit) {
    Result result =
        submit
            .flags("--num-executors", 2, "--executor-memory", "512m")
            .run(FaultyProgram.class, scratch.toString(), fault.name());
    assertThat(result.succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
    assertThat(scratch.toFile().list()).contains("collect-fault", "save-fault");
    return result;
  }

  @Test
  void aKilledExecutorIsReplacedAndEveryRowArrivesOnce() {
    survive(Fault.CRASH, Submit.client());
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"FREEZE", "EXHAUST_MEMORY"})
  void everyRowArrivesOnceInClusterMode(Fault fault) {
    survive(
        fault,
        Submit.cluster()
            .conf("spark.executor.heartbeatInterval", "500ms")
            .conf("spark.network.timeout", "8s"));
  }

  @ParameterizedTest
  @CsvSource({"CORRUPT_DISK, does not match its checksum", "FILL_DISK, File too large"})
  void aBadDiskDoesNotCountAgainstTheTasks(Fault fault, String symptom) throws IOException {
    new Rendezvous(scratch.toString()).claim("save-fault");
    Submit spilling =
        Submit.client().conf("spark.memory.fraction", 0.001).conf("spark.task.maxFailures", 1);
    assertThat(survive(fault, spilling).stderr()).contains(symptom);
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

  @Test
  void aTaskThatExitsWithZeroIsNotRetriedForEver() {
    assertThat(Submit.client().conf("spark.task.maxFailures", 2).run(Quitter.class).failedWith(1))
        .contains("failed 2 times", "ExecutorLostFailure");
  }

  /** YARN itself would notice only after many minutes. */
  @Test
  void busyExecutorsExitWhenTheDriverIsKilled() throws Exception {
    Submit submit = Submit.client().flags("--num-executors", 2);
    try (Running driver = submit.start(FaultyProgram.class, scratch.toString(), "WAIT")) {
      new Rendezvous(scratch.toString()).awaitContainer("collect");
      String id = driver.applicationId();
      assertThat(Cluster.get().processes(id)).hasSize(2);
      driver.signal("KILL");
      await().atMost(Running.PATIENCE).until(() -> Cluster.get().processes(id).isEmpty());
      Submit.client().flags("--kill", id).run().succeeded();
    }
  }
}
