package dev.heddle.master.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.Test;

/** The waits and ends that the embedded cluster is not set up to provoke. */
class WaitsTest {
  private static final ContainerSize DRIVER = new ContainerSize("driver", 1024, 384, 1);

  @Test
  void aDriverThatFitsOnNoNodeIsToldWhatIsFree() {
    assertThat(cause("", 1024))
        .isEqualTo(
            "No node has room for 1408 MiB: the most that is free on any of 1 node is 1024 MiB. Lower spark.driver.memory, or choose another --queue.");
  }

  @Test
  void whenANodeHasRoomTheQueueIsSuspected() {
    assertThat(cause("", 4096))
        .startsWith("A node has 4096 MiB free, so queue etl may be at its limit");
  }

  @Test
  void aGrantedContainerIsNoShortage() {
    assertThat(cause("AM container is launched, waiting for AM container to Register with RM", 0))
        .startsWith("Its container has been granted");
  }

  @Test
  void theFairSchedulersLimitIsQuoted() {
    assertThat(
            cause(
                "Resource request: <memory:2048, vCores:1> exceeds maximum AM resource allowed",
                4096))
        .contains("ApplicationMasters in queue etl", "memory:2048", "maxAMShare");
  }

  @Test
  void aMasterTellsScatteredRoomFromAFullQueue() {
    assertThat(Waits.cause(3, 6144, new ContainerSize("executor", 4096, 409, 2)))
        .startsWith(
            "No node has room for 4505 MiB and 2 cores, though the queue has 6144 MiB left on 3 nodes.")
        .contains("spark.executor.memory or --num-executors");
  }

  @Test
  void aKillForVirtualMemoryNamesThatLimit() {
    String diagnostics =
        "Container [pid=7,containerID=c] is running 9B beyond the 'VIRTUAL' memory limit. Current usage: 300 MB of 2 GB physical memory used; 4.3 GB of 4.2 GB virtual memory used. Killing container.";
    assertThat(ContainerExit.ofExecutor(-103, diagnostics))
        .contains(
            "virtual memory limit: it used 4.3 GB of 4.2 GB",
            "spark.executor.memoryOverhead",
            "vmem-pmem-ratio");
  }

  private static String cause(String diagnostics, long freeMemory) {
    ApplicationReport report = Records.newRecord(ApplicationReport.class);
    report.setQueue("etl");
    report.setDiagnostics(diagnostics);
    NodeReport node = Records.newRecord(NodeReport.class);
    node.setCapability(Resource.newInstance(8192, 4));
    node.setUsed(Resource.newInstance(8192 - freeMemory, 1));
    return Waits.cause(report, List.of(node), DRIVER);
  }
}
