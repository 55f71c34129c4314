package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.FaultInjector.Order;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;

/** Faults that begin in YARN. Each subclass has one cluster, with its own way of allocating. */
@TestInstance(Lifecycle.PER_CLASS)
abstract class ClusterFaults {
  FaultyCluster cluster;
  private Path scratch;
  private Rendezvous place;

  abstract boolean asynchronous();

  @BeforeAll
  void startCluster() throws IOException {
    cluster = new FaultyCluster(asynchronous());
  }

  @AfterAll
  void stopCluster() throws Exception {
    cluster.close();
  }

  @BeforeEach
  void findPlace(@TempDir Path directory) {
    scratch = directory;
    place = new Rendezvous(scratch.toString());
  }

  private Running start(Submit submit) {
    return submit.start(FaultyProgram.class, scratch.toString(), Fault.WAIT.name());
  }

  @Test
  void preemptionAndDeadAndLostNodesCountAgainstNoLimit() throws IOException {
    Submit strict =
        cluster
            .submit()
            .conf("spark.task.maxFailures", 1)
            .conf("spark.executor.maxNumFailures", 1)
            .conf("spark.yarn.scheduler.heartbeat.interval-ms", 200)
            .conf("spark.hadoop.yarn.client.nodemanager-connect.max-wait-ms", 1000)
            .conf("spark.hadoop.yarn.client.nodemanager-connect.retry-interval-ms", 500)
            .conf("spark.hadoop.ipc.client.connect.max.retries", 0);
    try (Running program = start(strict)) {
      cluster.order(Order.REPLACE_ON_A_DEAD_NODE, place.awaitContainer("collect"));
      cluster.order(Order.LOSE_NODE, place.awaitContainer("save"));
      assertThat(program.result().succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
      assertThat(program.errors()).contains("could not be started on 127.0.0.2");
    }
  }

  @Tag("slow")
  @Test
  void aDrainingNodeGetsNoTaskAndItsOutputOutlivesIt() throws IOException {
    Submit submit = cluster.submit().conf("spark.yarn.scheduler.heartbeat.interval-ms", 200);
    try (Running program = submit.start(DrainedProgram.class, scratch.toString())) {
      String container = place.awaitContainer("drain");
      cluster.order(Order.DECOMMISSION_NODE, container);
      program.awaitOutput("Released");
      cluster.order(Order.RECOMMISSION_NODES, container);
      place.claim("end1");
      assertThat(program.result().succeeded())
          .containsExactly(
              "0 tasks on the draining node",
              "2 rows, from 2 map tasks",
              "Released: Its node is being decommissioned");
    }
  }

  @Tag("slow")
  @Test
  void aRestartedResourceManagerReplacesACrashedExecutor() throws IOException {
    Submit impatient =
        cluster.submit().conf("spark.hadoop.yarn.resourcemanager.connect.retry-interval.ms", 200);
    try (Running program = start(impatient)) {
      cluster.order(Order.RESTART_RESOURCE_MANAGER, place.awaitContainer("collect"));
      for (String job : FaultyProgram.JOBS) {
        place.claim(job + "-go1");
      }
      assertThat(program.result().succeeded()).isEqualTo(FaultyProgram.RIGHT_ANSWER);
    }
  }

  @Tag("slow")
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
