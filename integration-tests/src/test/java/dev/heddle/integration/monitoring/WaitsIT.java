package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Provokes each reason for which an application may wait or lose its executors. */
class WaitsIT {
  @TempDir Path directory;

  @Test
  void executorsThatDieAtLaunchShowTheirStderr() {
    String stderr =
        Submit.client()
            .conf("spark.executor.extraJavaOptions", "-javaagent:absent.jar")
            .conf("spark.executor.maxNumFailures", 1)
            .run(Programs.Counts.class)
            .failedWith(1);
    assertThat(stderr)
        .containsSubsequence(
            "Executor 1 on localhost died at launch",
            "The end of its stderr:",
            "JAR manifest missing : absent.jar",
            "Logs: http://")
        .doesNotContain("prelaunch.err");
  }

  @Test
  void executorsThatCannotReachTheDriverNameTheAddress() {
    // The driver listens on 127.0.0.1 alone.
    String stderr =
        Submit.client()
            .conf("spark.driver.host", "127.0.0.2")
            .conf("spark.executor.maxNumFailures", 1)
            .run(Programs.Counts.class)
            .failedWith(1);
    assertThat(stderr)
        .containsSubsequence("died at launch", "No driver at 127.0.0.2:", "Set spark.driver.host");
  }

  @Test
  @Tag("slow")
  void anExecutorThatStaysSilentIsNamedWithTheAddress() throws Exception {
    Submit paused =
        Submit.client()
            .conf(
                "spark.executor.extraJavaOptions",
                "-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup");
    assertThat(waitOf(paused, "Waiting for executor 1"))
        .containsPattern("to reach the driver at 127.0.0.1:\\d+");
  }

  @Test
  @Tag("slow")
  void anUnreachableResourceManagerIsNamed() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + mute.getLocalPort();
      try (Running run =
          Submit.client()
              .conf("spark.hadoop.yarn.resourcemanager.address", address)
              .start(Programs.Counts.class)) {
        assertThat(run.awaitError("HADOOP_CONF_DIR").errors())
            .contains("Waiting for the ResourceManager at " + address);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  @Tag("slow")
  void executorsThatFitOnNoNodeAreCounted(Submit.Mode mode) throws Exception {
    Submit large = Submit.in(mode).flags("--num-executors", 3, "--executor-memory", "4g");
    // In cluster mode, the driver takes its share of the queue too.
    String cause =
        mode == Submit.Mode.CLIENT
            ? "No node has room for 4505 MiB: the most that is free on any of 2 nodes is 3072 MiB"
            : "The queue has only 4096 MiB left for this application, and each needs 4505";
    assertThat(waitOf(large, "Waiting for YARN to grant"))
        .contains("1 of 3 executors", cause, "spark.executor.memory");
  }

  @Test
  @Tag("slow")
  void aManagedMasterTellsTheDriverWhyExecutorsWait() throws Exception {
    Submit large =
        Submit.client()
            .conf("spark.yarn.unmanagedAM.enabled", false)
            .flags("--num-executors", 3, "--executor-memory", "4g");
    assertThat(waitOf(large, "Waiting for YARN to grant"))
        .contains("1 of 3 executors", "4505", "spark.executor.memory");
  }

  @Tag("slow")
  @Test
  void theQueuesLimitOnApplicationMastersIsGivenInNumbers() throws Exception {
    try (Running holder =
        Submit.cluster()
            .flags("--driver-memory", "6g")
            .start(Programs.Counts.class, directory.resolve("never").toString())) {
      holder.awaitOutput("keys");
      try {
        assertThat(waitOf(Submit.cluster(), "maximum-am-resource-percent"))
            .contains(
                "in queue root.default may use 8192 MiB. They use 7168 MiB, and this one needs 2048.");
      } finally {
        holder.signal("INT").result();
      }
    }
  }

  @Test
  @Tag("slow")
  void aClusterWithoutNodesSaysSoAndThenThatItIsGone() throws Exception {
    Cluster empty = Cluster.startWith("heddle.cluster.nodes=0");
    try {
      assertThat(waitOf(Submit.on(empty).flags("--deploy-mode", "cluster"), "Waiting for YARN"))
          .contains("no live nodes");
      try (Running run = Submit.on(empty).start(Programs.Counts.class)) {
        run.awaitError("no live nodes");
        empty.stop();
        assertThat(run.awaitError("HADOOP_CONF_DIR").errors())
            .containsPattern(
                "Waiting for the ResourceManager at \\S+:\\d+ \\(yarn.resourcemanager.scheduler.address\\)");
      }
    } finally {
      empty.stop();
    }
  }

  @Test
  @Tag("slow")
  void aContainerKilledForMemorySaysWhatToRaiseAndItsLogsAreGathered() throws Exception {
    Cluster strict =
        Cluster.startWith(
            "yarn.minicluster.control-resource-monitoring=true",
            "yarn.nodemanager.vmem-check-enabled=false",
            "yarn.nodemanager.resource.memory.enforced=false",
            "yarn.nodemanager.container-monitor.interval-ms=200",
            "yarn.log-aggregation-enable=true");
    try {
      String direct = "-XX:MaxDirectMemorySize=2g";
      Result executor =
          Submit.on(strict)
              .flags("--executor-memory", "512m")
              .conf("spark.executor.extraJavaOptions", direct)
              .conf("spark.task.maxFailures", 1)
              .run(Programs.Hoards.class);
      assertThat(executor.failedWith(1))
          .containsPattern(
              "Job 0 failed: .*physical memory limit: it used [\\d.]+ GB of 1 GB. Raise spark.executor.memoryOverhead")
          .doesNotContain("process-tree");

      Result driver =
          Submit.on(strict)
              .flags(
                  "--deploy-mode",
                  "cluster",
                  "--driver-memory",
                  "512m",
                  "--driver-java-options",
                  direct)
              .conf("spark.yarn.maxAppAttempts", 1)
              .run(Programs.Hoards.class, "in main");
      assertThat(driver.failedWith(1))
          .containsPattern("it used [\\d.]+ GB of 1 GB. Raise spark.driver.memoryOverhead");

      Result talker =
          TerminalIT.rolling(Submit.on(strict))
              .flags("--deploy-mode", "cluster")
              .run(Programs.Waits.class, directory.toString());
      String id = talker.applicationId();
      org.awaitility.Awaitility.await()
          .atMost(Running.PATIENCE)
          .until(() -> strict.logDirectories(id).isEmpty());
      assertThat(Submit.on(strict).flags("--logs", id).run().succeeded())
          .contains("said by the driver", "said by the task")
          .containsSequence(Programs.Waits.LINES)
          .noneMatch(line -> line.contains("CLASSPATH"));
    } finally {
      strict.stop();
    }
  }

  /**
   * What has been said by the time a line with this text is, after which the run is interrupted.
   */
  private String waitOf(Submit submit, String text) throws Exception {
    try (Running run = submit.start(Programs.Counts.class, directory.resolve("never").toString())) {
      return run.awaitError(text).signal("INT").result().stderr();
    }
  }
}
