package dev.heddle.cluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Describes each master to clients as the second of a high-availability pair whose first is down.
 */
final class Failover {
  /** Bound but not listening, so that its port refuses connections and nobody else takes it. */
  private final Socket down = new Socket();

  void describeNameNode(URI active, Configuration clients) throws IOException {
    down.bind(new InetSocketAddress("localhost", 0));
    clients.set(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs://pair");
    clients.set("dfs.nameservices", "pair");
    clients.set("dfs.ha.namenodes.pair", "first,second");
    clients.set("dfs.namenode.rpc-address.pair.first", "localhost:" + down.getLocalPort());
    clients.set("dfs.namenode.rpc-address.pair.second", active.getAuthority());
    clients.set(
        "dfs.client.failover.proxy.provider.pair",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
  }

  void describeResourceManager(Configuration clients) {
    clients.setBoolean("yarn.resourcemanager.ha.enabled", true);
    clients.set("yarn.resourcemanager.ha.rm-ids", "first,second");
    for (String key : LocalCluster.RESOURCE_MANAGER_ADDRESSES) {
      clients.set(key + ".first", "localhost:" + down.getLocalPort());
      clients.set(key + ".second", clients.get(key));
      clients.unset(key);
    }
  }
}
