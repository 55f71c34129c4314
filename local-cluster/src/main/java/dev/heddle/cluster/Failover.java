package dev.heddle.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.ha.HAServiceProtocol.RequestSource;
import org.apache.hadoop.ha.HAServiceProtocol.StateChangeRequestInfo;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * High-availability pairs of NameNodes and ResourceManagers, which change places whenever a file
 * called {@code fail-over} appears. The masters called {@code b} start as standbys.
 */
final class Failover {
  private static final List<String> IDS = List.of("a", "b");

  private Failover() {}

  static MiniDFSNNTopology nameNodes() {
    MiniDFSNNTopology.NSConf pair = new MiniDFSNNTopology.NSConf("pair");
    IDS.forEach(id -> pair.addNN(new MiniDFSNNTopology.NNConf(id)));
    return new MiniDFSNNTopology().addNameservice(pair);
  }

  static void describeNameNodes(MiniDFSCluster files, Configuration clients) {
    clients.set(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs://pair");
    clients.set("dfs.nameservices", "pair");
    clients.set("dfs.ha.namenodes.pair", "b,a");
    for (int index = 0; index < IDS.size(); index++) {
      clients.set(
          "dfs.namenode.rpc-address.pair." + IDS.get(index), files.getURI(index).getAuthority());
    }
    clients.set(
        "dfs.client.failover.proxy.provider.pair",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
  }

  /** Fixes the ResourceManagers' ports before they start, since each must know the other's. */
  static void describeResourceManagers(Path home, Configuration servers, Configuration clients)
      throws IOException {
    clients.setBoolean(YarnConfiguration.RM_HA_ENABLED, true);
    clients.set(YarnConfiguration.RM_HA_IDS, String.join(",", IDS));
    clients.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 200);
    FreePorts ports = new FreePorts();
    for (String id : IDS) {
      for (String key : YarnConfiguration.getServiceAddressConfKeys(servers)) {
        clients.set(key + "." + id, "localhost:" + ports.next());
      }
    }
    servers.setBoolean(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, true);
    servers.setBoolean(YarnConfiguration.YARN_MINICLUSTER_USE_RPC, true);
    servers.setBoolean(YarnConfiguration.AUTO_FAILOVER_ENABLED, false);
    servers.setBoolean(YarnConfiguration.RECOVERY_ENABLED, true);
    servers.set(YarnConfiguration.FS_RM_STATE_STORE_URI, home.resolve("state").toUri().toString());
    servers.setInt(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, 1000);
  }

  /** Fails over whenever the request file appears, and deletes the file when that is done. */
  static void serve(Path home, MiniDFSCluster files, MiniYARNCluster yarn) {
    Path request = home.resolve("fail-over");
    Runnable loop =
        () -> {
          try {
            for (int active = 0; ; active = 1 - active) {
              while (!Files.exists(request)) {
                Thread.sleep(100);
              }
              swap(files, yarn, active, 1 - active);
              Files.delete(request);
            }
          } catch (IOException | InterruptedException | RuntimeException e) {
            e.printStackTrace();
            LocalCluster.killContainersAndHalt();
          }
        };
    new Thread(loop, "failover").start();
  }

  private static void swap(MiniDFSCluster files, MiniYARNCluster yarn, int from, int to)
      throws IOException {
    StateChangeRequestInfo order = new StateChangeRequestInfo(RequestSource.REQUEST_BY_USER);
    yarn.getResourceManager(from).getRMContext().getRMAdminService().transitionToStandby(order);
    files.transitionToStandby(from);
    files.transitionToActive(to);
    yarn.getResourceManager(to).getRMContext().getRMAdminService().transitionToActive(order);
  }
}
