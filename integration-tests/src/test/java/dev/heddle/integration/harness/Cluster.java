package dev.heddle.integration.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The YARN and HDFS that all tests share: started on first use, and gone when this JVM is. */
public final class Cluster {
  /** The root of the checkout. Tests run in their module's directory. */
  public static final Path HOME = Path.of("..").toAbsolutePath().normalize();

  private static Cluster shared;

  private final Path directory;
  private final boolean secure;
  private final String settings;
  private final Configuration configuration = new YarnConfiguration();

  private Cluster(boolean secure, String... settings) throws IOException, InterruptedException {
    this.secure = secure;
    this.settings = String.join(" ", settings);
    this.directory =
        Path.of(
                "target",
                secure ? "secure" : settings.length > 0 ? "special" : "",
                "heddle-cluster")
            .toAbsolutePath();
    // The cluster of an earlier run may still be on its way out.
    script("stop");
    script("start");
    for (String file : List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml")) {
      configuration.addResource(configurationDirectory().resolve(file).toUri().toURL());
    }
  }

  public static synchronized Cluster get() {
    if (shared == null) {
      try {
        shared = new Cluster(false);
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return shared;
  }

  /** A further cluster, with Kerberos. This JVM has no ticket for it, and its caller stops it. */
  public static Cluster startSecure() throws IOException, InterruptedException {
    return new Cluster(true);
  }

  /** A further cluster, with these settings as KEY=VALUE. Its caller stops it. */
  public static Cluster startWith(String... settings) throws IOException, InterruptedException {
    return new Cluster(false, settings);
  }

  public void stop() throws IOException, InterruptedException {
    script("stop");
  }

  /** Makes a secure cluster's standby NameNode and ResourceManager the active ones. */
  public void failOver() throws IOException, InterruptedException {
    script("fail-over");
  }

  public Configuration configuration() {
    return configuration;
  }

  /** A started client, which the caller closes. */
  public YarnClient yarn() {
    YarnClient yarn = YarnClient.createYarnClient();
    yarn.init(configuration);
    yarn.start();
    return yarn;
  }

  public Path kerberosFile(String name) {
    return directory.resolve("kdc").resolve(name);
  }

  public Path configurationDirectory() {
    return directory.resolve("conf");
  }

  public FileSystem hdfs() {
    try {
      return FileSystem.get(configuration);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ApplicationReport report(String applicationId) throws IOException, YarnException {
    try (YarnClient yarn = yarn()) {
      return yarn.getApplicationReport(ApplicationId.fromString(applicationId));
    }
  }

  /** The log directories of an application's containers, in the order of their ids. */
  public List<Path> logDirectories(String applicationId) {
    try (Stream<Path> nodes =
        Files.find(
            directory.resolve("yarn"),
            2,
            (path, attributes) -> path.toString().contains("logDir"))) {
      return nodes
          .map(node -> node.resolve(applicationId).toFile().listFiles())
          .flatMap(containers -> containers == null ? Stream.of() : Stream.of(containers))
          .map(container -> container.toPath())
          .sorted((left, right) -> left.getFileName().compareTo(right.getFileName()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The JVMs that run in an application's containers right now. */
  public List<ProcessHandle> processes(String applicationId) throws IOException {
    long cluster = Long.parseLong(Files.readString(directory.resolve("pid")).strip());
    return processes(ProcessHandle.of(cluster).orElseThrow(), applicationId);
  }

  public static List<ProcessHandle> processes(ProcessHandle cluster, String applicationId) {
    return cluster
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .filter(process -> process.info().commandLine().orElse("").contains(applicationId))
        .toList();
  }

  public boolean hasStagingDirectory(String applicationId) throws IOException {
    return hdfs().exists(new org.apache.hadoop.fs.Path(".sparkStaging", applicationId));
  }

  private void script(String action) throws IOException, InterruptedException {
    ProcessBuilder script =
        new ProcessBuilder(HOME.resolve("scripts/local-cluster").toString(), action);
    script.environment().put("HEDDLE_CLUSTER_DIR", directory.getParent().toString());
    script.environment().put("HEDDLE_CLUSTER_OWNER", Long.toString(ProcessHandle.current().pid()));
    script.environment().put("HEDDLE_CLUSTER_SETTINGS", settings);
    if (secure) {
      script.environment().put("HEDDLE_CLUSTER_SECURE", "true");
    }
    Process process = script.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    if (process.waitFor() != 0) {
      throw new IOException(output);
    }
  }
}
