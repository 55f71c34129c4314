package dev.heddle.cluster;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeDecommissioningEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;

/**
 * A cluster that polices memory, recovers its ResourceManager, and does to a container what each
 * line of standard input says. Its argument is whether to allocate asynchronously.
 */
public final class FaultInjector {
  private static final int NODES = 2;

  /** What the cluster can be told to do, followed by a container's id. */
  public enum Order {
    PREEMPT,
    /** Preempts it, and grants its replacement on a node that has just died. */
    REPLACE_ON_A_DEAD_NODE,
    LOSE_NODE,
    DECOMMISSION_NODE,
    /** All nodes that are draining. */
    RECOMMISSION_NODES,
    RESTART_RESOURCE_MANAGER
  }

  private FaultInjector() {}

  public static void main(String[] arguments) {
    try (BufferedReader orders =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      Path home = Path.of("").toAbsolutePath();
      MiniYARNCluster yarn = LocalCluster.start(home, settings(home, arguments[0]), NODES);
      System.out.println("done");
      for (String line = orders.readLine(); line != null; line = orders.readLine()) {
        String[] words = line.split(" ");
        obey(yarn, Order.valueOf(words[0]), ContainerId.fromString(words[1]));
        System.out.println("done");
      }
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
    }
    LocalCluster.killContainersAndHalt();
  }

  private static Configuration settings(Path home, String asynchronous) throws IOException {
    Configuration settings = LocalCluster.settings();
    settings.set("yarn.scheduler.capacity.schedule-asynchronously.enable", asynchronous);
    settings.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 200);
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
    settings.setInt(YarnConfiguration.NM_CONTAINER_MON_INTERVAL_MS, 500);
    // Otherwise the NodeManager leaves the killing to cgroups, which it does not have here.
    settings.setBoolean(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, false);
    // This check comes first, and would hide that of physical memory.
    settings.setBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, false);
    settings.setBoolean(YarnConfiguration.RECOVERY_ENABLED, true);
    settings.set(YarnConfiguration.FS_RM_STATE_STORE_URI, home.resolve("state").toUri().toString());
    settings.setInt(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, 1000);
    settings.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 200);
    // A restarted ResourceManager must be where the first one was.
    settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, true);
    settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_USE_RPC, true);
    FreePorts ports = new FreePorts();
    for (String key :
        List.of(
            YarnConfiguration.RM_ADDRESS,
            YarnConfiguration.RM_SCHEDULER_ADDRESS,
            YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS,
            YarnConfiguration.RM_ADMIN_ADDRESS,
            YarnConfiguration.RM_WEBAPP_ADDRESS)) {
      settings.set(key, "localhost:" + ports.next());
    }
    return settings;
  }

  private static void obey(MiniYARNCluster yarn, Order order, ContainerId id) throws Exception {
    ResourceManager manager = yarn.getResourceManager();
    CapacityScheduler scheduler = (CapacityScheduler) manager.getResourceScheduler();
    RMContainer container = scheduler.getRMContainer(id);
    var events = manager.getRMContext().getDispatcher().getEventHandler();
    switch (order) {
      case PREEMPT -> scheduler.markContainerForKillable(container);
      case REPLACE_ON_A_DEAD_NODE -> DeadNode.replace(container, manager);
      // What the ResourceManager concludes after ten minutes without a heartbeat.
      case LOSE_NODE ->
          events.handle(new RMNodeEvent(container.getNodeId(), RMNodeEventType.EXPIRE));
      case DECOMMISSION_NODE ->
          events.handle(new RMNodeDecommissioningEvent(container.getNodeId(), 3600));
      case RECOMMISSION_NODES -> {
        for (RMNode node : manager.getRMContext().getRMNodes().values()) {
          if (node.getState() == NodeState.DECOMMISSIONING) {
            events.handle(new RMNodeEvent(node.getNodeID(), RMNodeEventType.RECOMMISSION));
          }
        }
      }
      case RESTART_RESOURCE_MANAGER -> yarn.restartResourceManager(0);
    }
  }
}
