package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.FaultInjector.Order;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that begin in YARN, with its scheduler allocating asynchronously and on heartbeats. */
@Tag("slow")
@ParameterizedClass
@ValueSource(booleans = {true, false})
class ClusterFaultIT {
  private static FaultyCluster cluster;

  @Parameter boolean asynchronous;
  @TempDir Path scratch;
  private Rendezvous place;

  @BeforeParameterizedClassInvocation
  static void startCluster(boolean asynchronous) throws IOException {
    cluster = new FaultyCluster(asynchronous);
  }

  @AfterParameterizedClassInvocation
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @BeforeEach
  void findPlace() {
    place = new Rendezvous(scratch.toString());
  }

  private Running start(Submit submit) {
    return submit.start(FaultyProgram.class, scratch.toString(), Fault.WAIT.name());
  }

  @Test
  void preemptionAndALostNodeCountAgainstNoLimit() throws IOException {
    Submit strict =
        cluster.submit().conf("spark.task.maxFailures", 1).conf("spark.executor.maxNumFailures", 1);
    try (Running program = start(strict)) {
      cluster.order(Order.PREEMPT, place.awaitContainer("collect"));
      cluster.order(Order.LOSE_NODE, place.awaitContainer("save"));
      assertThat(program.result().succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
    }
  }

  @Test
  void aRestartedResourceManagerReplacesACrashedExecutor() throws IOException {
    try (Running program = start(cluster.submit())) {
      cluster.order(Order.RESTART_RESOURCE_MANAGER, place.awaitContainer("collect"));
      for (String job : FaultyProgram.JOBS) {
        place.claim(job + "-go1");
      }
      assertThat(program.result().succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
    }
  }

  @Test
  void aLostApplicationMasterIsRetried() throws IOException {
    place.claim("save-fault");
    try (Running program = start(cluster.submit().flags("--deploy-mode", "cluster"))) {
      String executor = place.awaitContainer("collect");
      cluster.order(Order.PREEMPT, executor.replaceFirst("\\d{6}$", "000001"));
      program.result().succeeded();
    }
    assertThat(scratch.resolve("output/_SUCCESS")).exists();
    long rows = 0;
    for (int part = 0; part < 12; part++) {
      rows += Files.readAllLines(scratch.resolve("output/part-%05d".formatted(part))).size();
    }
    assertThat(rows).isEqualTo(100_000);
  }
}
