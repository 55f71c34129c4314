package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.server.api.ResourceManagerAdministrationProtocol;
import org.apache.hadoop.yarn.server.api.protocolrecords.AddToClusterNodeLabelsRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.ReplaceLabelsOnNodeRequest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster with two queues, priorities, and a label on one of its two nodes. */
@Tag("slow")
class PlacementIT {
  private static final String QUEUES = "yarn.scheduler.capacity.root.";

  private static Cluster cluster;
  private static YarnClient yarn;
  private static NodeId plain;
  private static NodeId labelled;

  @BeforeAll
  static void startCluster(@TempDir Path labels) throws Exception {
    cluster =
        Cluster.startWith(
            "yarn.node-labels.enabled=true",
            "yarn.node-labels.fs-store.root-dir=" + labels.toUri(),
            "yarn.cluster.max-application-priority=10",
            QUEUES + "queues=default,night",
            QUEUES + "default.capacity=50",
            QUEUES + "night.capacity=50",
            QUEUES + "accessible-node-labels.fast.capacity=100",
            QUEUES + "night.accessible-node-labels=fast",
            QUEUES + "night.accessible-node-labels.fast.capacity=100");
    yarn = cluster.yarn();
    List<NodeReport> nodes = yarn.getNodeReports();
    plain = nodes.get(0).getNodeId();
    labelled = nodes.get(1).getNodeId();
    ResourceManagerAdministrationProtocol administration =
        ClientRMProxy.createRMProxy(
            cluster.configuration(), ResourceManagerAdministrationProtocol.class);
    administration.addToClusterNodeLabels(
        AddToClusterNodeLabelsRequest.newInstance(List.of(NodeLabel.newInstance("fast"))));
    administration.replaceLabelsOnNode(
        ReplaceLabelsOnNodeRequest.newInstance(Map.of(labelled, Set.of("fast"))));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    yarn.close();
    cluster.stop();
  }

  private static Submit atNight(String mode) {
    return Submit.on(cluster)
        .flags("--deploy-mode", mode, "--queue", "night", "--num-executors", 1)
        .conf("spark.yarn.priority", 7);
  }

  @Test
  void aLabelledDriverWithOneAttemptIsNotRetried() throws Exception {
    try (Running running =
        atNight("cluster")
            .conf("spark.yarn.am.nodeLabelExpression", "fast")
            .conf("spark.yarn.maxAppAttempts", 1)
            .start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();
      assertThat(nodesOf(id)).containsExactly(labelled, plain);

      cluster.processes(id).forEach(ProcessHandle::destroyForcibly);

      assertThat(running.result().failedWith(1)).contains("failed 1 times");
      assertThat(cluster.report(id).getCurrentApplicationAttemptId().getAttemptId()).isOne();
      assertThat(cluster.hasStagingDirectory(id)).isFalse();
    }
  }

  /** A limit of two attempts would otherwise end the application with the second loss. */
  @Test
  void lostDriversOutsideTheValidityIntervalDoNotCount() throws Exception {
    try (Running running =
        atNight("cluster")
            .conf("spark.yarn.maxAppAttempts", 2)
            .conf("spark.yarn.am.attemptFailuresValidityInterval", "2s")
            .start(ThirdTimeLucky.class)) {
      assertThat(running.result().succeeded()).endsWith("attempt 3");
    }
  }

  static final class ThirdTimeLucky {
    public static void main(String[] arguments) throws InterruptedException {
      int attempt =
          ContainerId.fromString(System.getenv("CONTAINER_ID"))
              .getApplicationAttemptId()
              .getAttemptId();
      if (attempt < 3) {
        Thread.sleep(2500);
        Runtime.getRuntime().halt(1);
      }
      System.out.println("attempt " + attempt);
    }
  }

  @Test
  void labelledExecutorsUseTheGivenAddressesAndPorts() throws Exception {
    int driverPort;
    int blockPort;
    try (ServerSocket one = listen();
        ServerSocket other = listen()) {
      driverPort = one.getLocalPort();
      blockPort = other.getLocalPort();
    }
    try (Running running =
        atNight("client")
            .conf("spark.yarn.executor.nodeLabelExpression", "fast")
            // Executors would find no driver there.
            .environment("SPARK_LOCAL_IP", "127.0.0.2")
            .conf("spark.driver.bindAddress", "127.0.0.1")
            .conf("spark.driver.host", "localhost")
            .conf("spark.driver.port", driverPort)
            .conf("spark.blockManager.port", blockPort)
            .conf("spark.port.maxRetries", 0)
            .start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();

      assertThat(nodesOf(id)).containsExactly(labelled);
      assertThat(cluster.processes(id).get(0).info().arguments().orElseThrow())
          .contains("localhost:" + driverPort);
      new Socket(InetAddress.getLoopbackAddress(), blockPort).close();
      running.signal("INT").result();
    }
  }

  @Test
  void aLabelOrPortThatCannotBeHadIsRefused() throws IOException {
    assertThat(
            atNight("cluster")
                .conf("spark.yarn.am.nodeLabelExpression", "absent")
                .run(Programs.Echo.class)
                .failedWith(1))
        .contains("label", "absent");
    assertThat(
            atNight("client")
                .conf("spark.yarn.executor.nodeLabelExpression", "absent")
                .run(Programs.Twice.class)
                .failedWith(1))
        .contains("label", "absent");
    try (ServerSocket taken = listen()) {
      assertThat(
              atNight("client")
                  .conf("spark.driver.port", taken.getLocalPort())
                  .conf("spark.port.maxRetries", 0)
                  .run(Programs.Twice.class)
                  .failedWith(1))
          .contains("The driver cannot listen", "spark.driver.port");
    }
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  /** Checks the queue and the priority, and returns each container's node, oldest first. */
  private static List<NodeId> nodesOf(String id) throws Exception {
    ApplicationReport report = cluster.report(id);
    assertThat(report.getQueue()).endsWith("night");
    assertThat(report.getPriority().getPriority()).isEqualTo(7);
    return yarn.getContainers(report.getCurrentApplicationAttemptId()).stream()
        .sorted(Comparator.comparing(ContainerReport::getContainerId))
        .map(ContainerReport::getAssignedNode)
        .toList();
  }
}
