package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A test's own {@code scripts/network-cluster}. The test is skipped where there can be none. */
final class NetworkCluster implements AutoCloseable {
  private static final String SCRIPT = Cluster.HOME.resolve("scripts/network-cluster").toString();
  private static final int UNAVAILABLE = 77;

  private final Process process;
  private final String configuration;

  /** Runs a command on the master. */
  private final List<String> enter;

  /** Takes the size of each of a node's local directories. */
  NetworkCluster(String... disks) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(SCRIPT, "with", "sh", "-c", "echo \"$HADOOP_CONF_DIR\" && exec cat");
    builder.environment().put("HEDDLE_CLUSTER_DISKS", String.join(" ", disks));
    process = builder.start();
    configuration = process.inputReader().readLine();
    if (configuration == null) {
      String reason = process.errorReader().lines().collect(Collectors.joining("\n"));
      assumeFalse(process.waitFor() == UNAVAILABLE, reason);
      throw new IOException(reason);
    }
    long first = process.children().flatMap(ProcessHandle::children).findAny().orElseThrow().pid();
    enter = List.of("nsenter", "--target=" + first, "--all", "--preserve-credentials", "--wd");
  }

  /** In client mode, with the driver on the master. */
  Submit submit() {
    return Submit.plain()
        .under(onMaster("env", "--unset=SPARK_LOCAL_IP"))
        .environment("HADOOP_CONF_DIR", configuration)
        .flags("--master", "yarn");
  }

  /** Gives the script an order, such as "cut node1", and returns what it printed. */
  String order(String order) throws IOException, InterruptedException {
    List<String> command = onMaster(SCRIPT);
    command.addAll(List.of(order.split(" ")));
    Process script = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = script.inputReader().lines().collect(Collectors.joining("\n"));
    assertThat(script.waitFor()).as("%s: %s", order, output).isZero();
    return output;
  }

  /** The bytes that the nodes have sent each other. */
  long sent() throws IOException, InterruptedException {
    return Long.parseLong(order("sent"));
  }

  private List<String> onMaster(String... command) {
    List<String> words = new ArrayList<>(enter);
    words.addAll(List.of(command));
    return words;
  }

  /** The end of its input ends the cluster, and so does the end of this JVM. */
  @Override
  public void close() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
  }
}
