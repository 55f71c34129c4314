package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.cluster.FaultInjector;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A cluster of a test's own, in a JVM that runs {@link FaultInjector}. */
final class FaultyCluster implements AutoCloseable {
  private final Path home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "faulty");
  private final Process process;

  FaultyCluster(boolean asynchronous) throws IOException {
    this(asynchronous, Map.of());
  }

  /** The variables may include those of {@code scripts/local-cluster}. */
  FaultyCluster(boolean asynchronous, Map<String, String> variables) throws IOException {
    Path built = Cluster.HOME.resolve("local-cluster/target");
    ProcessBuilder builder =
        new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java",
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-Djava.net.preferIPv4Stack=true",
            "-Djava.io.tmpdir=" + home,
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            FaultInjector.class.getName(),
            Boolean.toString(asynchronous));
    String classPath =
        String.join(
            ":",
            built.resolve("classes").toString(),
            Files.readString(built.resolve("classpath")),
            home.resolveSibling("test-classes").toString());
    builder.environment().put("CLASSPATH", classPath);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().putAll(variables);
    process = builder.directory(home.toFile()).redirectError(home.resolve("log").toFile()).start();
    awaitDone();
  }

  Submit client() {
    return Submit.plain()
        .environment("HADOOP_CONF_DIR", home.resolve("conf"))
        .flags("--master", "yarn");
  }

  /** In client mode, with two executors of 512 MB. */
  Submit submit() {
    return client().flags("--num-executors", 2, "--executor-memory", "512m");
  }

  List<ProcessHandle> processes(String applicationId) {
    return Cluster.processes(process.toHandle(), applicationId);
  }

  void order(FaultInjector.Order order, String containerId) throws IOException {
    process.outputWriter().append(order + " " + containerId + "\n").flush();
    awaitDone();
  }

  private void awaitDone() {
    assertThat(process.inputReader().lines().anyMatch("done"::equals))
        .as("the cluster answers; see %s", home.resolve("log"))
        .isTrue();
  }

  /** The end of its input makes it kill its containers and itself. */
  @Override
  public void close() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
    ApplicationFiles.delete(home);
  }
}
