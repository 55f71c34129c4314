package dev.heddle.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs HDFS and two NodeManagers in this JVM, on loopback, with all state under the working
 * directory. The directory {@code conf} appears there once clients can connect.
 */
public final class LocalCluster {
  private static final int NODES = 2;
  private static final int NODE_MEBIBYTES = 8192;

  private LocalCluster() {}

  /** Takes the id of a process with which to end, or nothing to run until killed. */
  public static void main(String[] arguments) {
    Runtime.getRuntime().addShutdownHook(new Thread(LocalCluster::killContainersAndHalt));
    try {
      start(Path.of("").toAbsolutePath(), settings(), NODES);
      CompletableFuture<?> end =
          arguments.length == 0
              ? new CompletableFuture<>()
              : ProcessHandle.of(Long.parseLong(arguments[0])).orElseThrow().onExit();
      end.join();
    } catch (IOException
        | YarnException
        | InterruptedException
        | RuntimeException
        | LinkageError e) {
      e.printStackTrace();
    }
    killContainersAndHalt();
  }

  static MiniYARNCluster start(Path home, Configuration settings, int nodes)
      throws IOException, YarnException, InterruptedException {
    System.setProperty("test.build.data", home.toString());
    MiniDFSCluster files =
        new MiniDFSCluster.Builder(settings, home.resolve("hdfs").toFile()).build();
    files.waitActive();
    settings.set(FileSystem.FS_DEFAULT_NAME_KEY, files.getURI().toString());

    MiniYARNCluster yarn = new MiniYARNCluster("yarn", nodes, 1, 1);
    yarn.init(settings);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(60_000)) {
      throw new IOException("The NodeManagers did not register");
    }

    Path draft = Files.createDirectories(home.resolve("conf.draft"));
    write(
        draft.resolve("core-site.xml"), yarn.getConfig(), List.of(FileSystem.FS_DEFAULT_NAME_KEY));
    write(draft.resolve("hdfs-site.xml"), yarn.getConfig(), List.of("dfs.replication"));
    write(
        draft.resolve("yarn-site.xml"),
        yarn.getConfig(),
        List.of(
            YarnConfiguration.RM_ADDRESS,
            YarnConfiguration.RM_SCHEDULER_ADDRESS,
            YarnConfiguration.RM_WEBAPP_ADDRESS));
    Files.move(draft, home.resolve("conf"));
    return yarn;
  }

  static Configuration settings() {
    Configuration settings = new YarnConfiguration();
    settings.setInt("dfs.replication", 1);
    settings.set("yarn.resourcemanager.hostname", "localhost");
    settings.set("yarn.nodemanager.hostname", "localhost");
    settings.set(
        YarnConfiguration.NM_ENV_WHITELIST,
        settings.get(YarnConfiguration.NM_ENV_WHITELIST) + ",SPARK_LOCAL_IP");
    settings.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, NODE_MEBIBYTES);
    // A laptop's disk is often fuller than a server's may be.
    settings.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "0.5");
    return settings;
  }

  private static void write(Path file, Configuration source, List<String> keys) throws IOException {
    Configuration chosen = new Configuration(false);
    for (String key : keys) {
      chosen.set(key, source.get(key));
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      chosen.writeXml(out);
    }
  }

  /** Nothing here outlives the cluster, so the services' slow, orderly stop is skipped. */
  static void killContainersAndHalt() {
    ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }
}
