package dev.heddle.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs HDFS and two NodeManagers in this JVM, on loopback, with all state under the working
 * directory. The directory {@code conf} appears there once clients can connect.
 */
public final class LocalCluster {
  private static final List<String> RESOURCE_MANAGER_ADDRESSES =
      List.of(
          YarnConfiguration.RM_ADDRESS,
          YarnConfiguration.RM_ADMIN_ADDRESS,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS);

  private static final int NODES = 2;
  private static final int NODE_MEBIBYTES = 8192;

  private LocalCluster() {}

  /** Takes the id of a process whose exit ends the cluster, or nothing to run until killed. */
  public static void main(String[] arguments) {
    Runtime.getRuntime().addShutdownHook(new Thread(LocalCluster::killContainersAndHalt));
    try {
      start(Path.of("").toAbsolutePath(), settings(), NODES);
      CompletableFuture<?> end =
          arguments.length == 0
              ? new CompletableFuture<>()
              : ProcessHandle.of(Long.parseLong(arguments[0])).orElseThrow().onExit();
      end.join();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
    }
    killContainersAndHalt();
  }

  static MiniYARNCluster start(Path home, Configuration servers, int nodes) throws Exception {
    System.setProperty("test.build.data", home.toString());
    boolean secure = System.getenv("HEDDLE_CLUSTER_SECURE") != null;
    Configuration clients = new Configuration(false);
    clients.setInt("dfs.replication", 1);
    for (String setting :
        System.getenv().getOrDefault("HEDDLE_CLUSTER_SETTINGS", "").split("\\s+", -1)) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2) {
        clients.set(parts[0], parts[1]);
      }
    }
    if (secure) {
      Kerberos.start(home, servers, clients);
      // As in Hadoop 3.3 and 3.4, where containers are granted only when a node calls in.
      servers.setBoolean("yarn.scheduler.capacity.schedule-asynchronously.enable", false);
    }
    MiniDFSCluster files = startFiles(home, servers, clients, secure);
    if (secure) {
      Failover.describeResourceManagers(home, servers, clients);
    }

    Configuration yarnSettings = new YarnConfiguration(servers);
    clients.forEach(entry -> yarnSettings.set(entry.getKey(), entry.getValue()));
    if (secure) {
      // A localizer, and a ResourceManager that becomes active, read the class path's files.
      write(home.resolve("core-site.xml"), yarnSettings, "hadoop");
      write(home.resolve("hdfs-site.xml"), clients, "dfs");
      write(home.resolve("yarn-site.xml"), yarnSettings, "yarn.admin");
      write(home.resolve("capacity-scheduler.xml"), yarnSettings, "yarn.scheduler.capacity");
    }
    int nodeCount = clients.getInt("heddle.cluster.nodes", nodes);
    MiniYARNCluster yarn = new MiniYARNCluster("yarn", secure ? 2 : 1, nodeCount, 1, 1);
    yarn.init(yarnSettings);
    String[] hosts = clients.getTrimmedStrings("heddle.cluster.hosts");
    for (int node = 0; node < hosts.length; node++) {
      yarn.getNodeManager(node).getConfig().set(YarnConfiguration.NM_ADDRESS, hosts[node] + ":0");
    }
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(60_000)) {
      throw new IOException("The NodeManagers did not register");
    }
    WebPages.separate(yarn, nodeCount);
    if (secure) {
      Failover.serve(home, files, yarn);
    } else {
      for (String key : RESOURCE_MANAGER_ADDRESSES) {
        clients.set(key, yarn.getConfig().get(key));
      }
    }
    publish(home, clients);
    return yarn;
  }

  /** Makes the directory {@code conf} appear with all its files at once. */
  static void publish(Path home, Configuration clients) throws IOException {
    Path draft = Files.createDirectories(home.resolve("conf.draft"));
    write(draft.resolve("core-site.xml"), clients, "fs|hadoop");
    write(draft.resolve("hdfs-site.xml"), clients, "dfs");
    write(draft.resolve("yarn-site.xml"), clients, "yarn");
    Files.move(draft, home.resolve("conf"));
  }

  private static MiniDFSCluster startFiles(
      Path home, Configuration servers, Configuration clients, boolean paired) throws IOException {
    MiniDFSCluster.Builder builder =
        new MiniDFSCluster.Builder(servers, home.resolve("hdfs").toFile());
    MiniDFSCluster files = (paired ? builder.nnTopology(Failover.nameNodes()) : builder).build();
    files.waitActive();
    if (paired) {
      files.transitionToActive(0);
      Failover.describeNameNodes(files, clients);
    } else {
      clients.set(FileSystem.FS_DEFAULT_NAME_KEY, files.getURI().toString());
    }
    org.apache.hadoop.fs.Path homes = new org.apache.hadoop.fs.Path("/user");
    files.getFileSystem(0).mkdirs(homes);
    files.getFileSystem(0).setPermission(homes, new FsPermission((short) 01777));
    return files;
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

  private static void write(Path file, Configuration source, String prefixes) throws IOException {
    Configuration chosen = new Configuration(false);
    source.getValByRegex("^(" + prefixes + ")\\.").forEach(chosen::set);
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
