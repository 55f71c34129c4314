package dev.heddle.cluster;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * The servers of one host of {@code scripts/network-cluster}. They bind Hadoop's usual ports on
 * every interface, so this JVM must have a network namespace of its own. The directory {@code conf}
 * appears in the working directory once clients can connect.
 */
public final class NetworkHost {
  private static final int NODE_MEBIBYTES = 4096;

  private NetworkHost() {}

  /** Takes "masters" and the number of nodes, or "node" and its local directories. */
  public static void main(String[] arguments) {
    try {
      String host = InetAddress.getLocalHost().getHostName();
      Configuration clients = new Configuration(false);
      clients.set(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs://master:8020");
      clients.set(YarnConfiguration.RM_HOSTNAME, "master");
      clients.setInt("dfs.replication", 1);
      Configuration servers = LocalCluster.settings();
      clients.forEach(entry -> servers.set(entry.getKey(), entry.getValue()));
      servers.set("hadoop.tmp.dir", Path.of(host).toAbsolutePath().toString());
      if (arguments[0].equals("masters")) {
        startMasters(servers, Integer.parseInt(arguments[1]));
        LocalCluster.publish(Path.of(""), clients);
      } else {
        startNode(servers, host, List.of(arguments).subList(1, arguments.length));
      }
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void startMasters(Configuration settings, int nodes) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    ResourceManager manager = new ResourceManager();
    manager.init(settings);
    manager.start();
    NameNode.format(settings);
    NameNode names = new NameNode(settings);
    DataNode.createDataNode(new String[0], settings);
    while (names.getNamesystem().getNumLiveDataNodes() == 0
        || manager.getResourceScheduler().getNumClusterNodes() < nodes) {
      Thread.sleep(20);
    }
  }

  private static void startNode(Configuration settings, String host, List<String> disks) {
    settings.set("yarn.nodemanager.hostname", host);
    settings.set(YarnConfiguration.NM_LOCAL_DIRS, String.join(",", disks));
    settings.set(YarnConfiguration.NM_LOG_DIRS, "${hadoop.tmp.dir}/logs");
    settings.setInt(YarnConfiguration.NM_PMEM_MB, NODE_MEBIBYTES);
    // Memory checks are off, as they are in LocalCluster.
    settings.setBoolean(YarnConfiguration.NM_PMEM_CHECK_ENABLED, false);
    settings.setBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, false);
    // Retry quickly, since the ResourceManager is starting at the same time.
    settings.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 200);
    NodeManager node = new NodeManager();
    node.init(settings);
    node.start();
  }
}
