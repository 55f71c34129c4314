package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults that begin in an executor or the driver, on the cluster that a subclass names. */
abstract class ExecutorFaults {
  @TempDir Path scratch;

  abstract Submit client();

  /** The JVMs in an application's containers. */
  abstract List<ProcessHandle> processes(String applicationId) throws IOException;

  private Result survive(Fault fault, Submit submit) {
    Result result =
        submit
            .flags("--num-executors", 2, "--executor-memory", "512m")
            .run(FaultyProgram.class, scratch.toString(), fault.name());
    assertThat(result.succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
    assertThat(scratch.toFile().list()).contains("collect-fault", "save-fault");
    return result;
  }

  private void spareTheSecondJob() throws IOException {
    new Rendezvous(scratch.toString()).claim("save-fault");
  }

  @Test
  void aKilledExecutorIsReplacedAndEveryRowArrivesOnce() {
    survive(Fault.CRASH, client());
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"FREEZE", "EXHAUST_MEMORY"})
  void everyRowArrivesOnceInClusterMode(Fault fault) throws IOException {
    spareTheSecondJob();
    survive(
        fault,
        client()
            .flags("--deploy-mode", "cluster")
            .conf("spark.task.maxFailures", fault == Fault.FREEZE ? 1 : 2)
            .conf("spark.executor.heartbeatInterval", "500ms")
            .conf("spark.network.timeout", "5s"));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"CORRUPT_DISK, does not match its checksum", "FILL_DISK, File too large"})
  void aBadDiskDoesNotCountAgainstTheTasks(Fault fault, String symptom) throws IOException {
    spareTheSecondJob();
    Submit spilling =
        client().conf("spark.memory.fraction", 0.001).conf("spark.task.maxFailures", 1);
    assertThat(survive(fault, spilling).stderr()).contains(symptom);
  }

  /** YARN itself would notice only after many minutes. */
  @Test
  void busyExecutorsExitWhenTheDriverIsKilled() throws Exception {
    Submit submit = client().flags("--num-executors", 2);
    try (Running driver = submit.start(FaultyProgram.class, scratch.toString(), "WAIT")) {
      new Rendezvous(scratch.toString()).awaitContainer("collect");
      String id = driver.applicationId();
      List<ProcessHandle> executors = processes(id);
      assertThat(executors).hasSize(2);
      driver.signal("KILL");
      await()
          .atMost(Running.PATIENCE)
          .until(() -> executors.stream().noneMatch(ProcessHandle::isAlive));
      client().flags("--kill", id).run().succeeded();
    }
  }
}
