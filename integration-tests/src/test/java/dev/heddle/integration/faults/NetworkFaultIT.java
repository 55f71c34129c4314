package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of links, nodes and disks, on two nodes that only a network joins. */
@Tag("slow")
class NetworkFaultIT {
  /** Half of the shuffle goes from one node to the other. */
  private static final long CROSSING_BYTES = ShufflingProgram.ROWS * ShufflingProgram.ROW_BYTES / 2;

  /** Executors that fill both nodes, with four on each. */
  private static final int EXECUTORS = 8;

  private Rendezvous place;

  @BeforeEach
  void findPlace(@TempDir Path scratch) {
    place = new Rendezvous(scratch.toString());
  }

  /** What becomes of connections to a node that has vanished. */
  enum Connections {
    HANG,
    ARE_REFUSED,
    /** None is open yet, so reducers fail again and again before the driver misses the node. */
    FIND_NO_ROUTE
  }

  @ParameterizedTest
  @EnumSource
  void aJobOutlivesANodeWithFourExecutors(Connections connections) throws Exception {
    try (NetworkCluster cluster = new NetworkCluster()) {
      Submit impatient =
          cluster
              .submit()
              .conf("spark.executor.heartbeatInterval", "2s")
              .conf("spark.network.timeout", "30s");
      Running program = map(impatient, EXECUTORS, false);
      switch (connections) {
        case HANG -> strikeInMidTransfer(cluster, "crash node1");
        case ARE_REFUSED -> strikeInMidTransfer(cluster, "crash node1", "restore node1");
        case FIND_NO_ROUTE -> strikeBeforeTransfer(cluster, "crash node1", "cut node1");
      }
      assertThat(program.result().succeeded()).contains(ShufflingProgram.RIGHT_ANSWER);
      assertThat(place.count("map"))
          .as("map tasks; output:%n%s", program.errors())
          .isGreaterThan(ShufflingProgram.MAPS);
    }
  }

  /** A connection that is open only stalls, while a new one fails for want of a route. */
  @ParameterizedTest(name = "with connections open: {0}")
  @ValueSource(booleans = {true, false})
  void aLinkCutForFiveSecondsRecomputesNothing(boolean connected) throws Exception {
    try (NetworkCluster cluster = new NetworkCluster()) {
      Running program = map(cluster.submit(), EXECUTORS, false);
      if (connected) {
        strikeInMidTransfer(cluster, "cut node1");
      } else {
        strikeBeforeTransfer(cluster, "cut node1");
      }
      Thread.sleep(5000);
      cluster.order("restore node1");
      assertNothingWasLost(program);
    }
  }

  @Test
  void aFullDiskAmongThreeCostsNoExecutor() throws Exception {
    String disk = ShufflingProgram.DISK_MEBIBYTES + "m";
    try (NetworkCluster cluster = new NetworkCluster(disk, disk, disk)) {
      place.claim("go1");
      assertNothingWasLost(map(cluster.submit().conf("spark.memory.fraction", 0.001), 2, true));
      assertThat(place.count("filled")).isOne();
    }
  }

  private Running map(Submit submit, int executors, boolean fill) {
    return submit
        .flags("--num-executors", executors, "--executor-memory", "512m")
        .start(ShufflingProgram.class, place.directory(), Boolean.toString(fill))
        .awaitOutput("Mapped");
  }

  private void strikeBeforeTransfer(NetworkCluster cluster, String... faults) throws Exception {
    for (String fault : faults) {
      cluster.order(fault);
    }
    place.claim("go1");
  }

  /** Lets the reducers start, over links so slow that the fault cannot come too late. */
  private void strikeInMidTransfer(NetworkCluster cluster, String... faults) throws Exception {
    cluster.order("limit 4mbit");
    place.claim("go1");
    await().atMost(Running.PATIENCE).until(() -> cluster.sent() > CROSSING_BYTES / 10);
    assertThat(cluster.sent()).isLessThan(CROSSING_BYTES / 2);
    for (String fault : faults) {
      cluster.order(fault);
    }
    cluster.order("limit 1gbit");
  }

  private void assertNothingWasLost(Running program) {
    assertThat(program.result().succeeded())
        .as(program::errors)
        .containsExactly("Mapped", ShufflingProgram.RIGHT_ANSWER, "Lost executors: []");
    assertThat(place.count("map"))
        .as("map tasks; output:%n%s", program.errors())
        .isEqualTo(ShufflingProgram.MAPS);
  }
}
