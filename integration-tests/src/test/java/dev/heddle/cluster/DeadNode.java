package dev.heddle.cluster;

import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceOption;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeResourceUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** A node that the ResourceManager still believes in, but on whose port nothing listens. */
final class DeadNode {
  private static final Resource NOTHING = Resource.newInstance(0, 0);

  /** Not the living nodes' host, which an application would otherwise avoid too. */
  private static final String HOST = "127.0.0.2";

  /** Bound for as long as the cluster runs, so that nothing else comes to listen there. */
  private static final Socket PORT = new Socket();

  private DeadNode() {}

  /** Preempts a container, and has no other room until its replacement is granted. Works once. */
  static void replace(RMContainer container, ResourceManager manager) throws Exception {
    CapacityScheduler scheduler = (CapacityScheduler) manager.getResourceScheduler();
    List<RMNode> living = List.copyOf(manager.getRMContext().getRMNodes().values());
    living.forEach(node -> resize(node, NOTHING, scheduler));
    PORT.bind(new InetSocketAddress(HOST, 0));
    NodeId id = NodeId.newInstance(HOST, PORT.getLocalPort());
    manager
        .getResourceTrackerService()
        .registerNodeManager(
            RegisterNodeManagerRequest.newInstance(
                id,
                id.getPort(),
                living.get(0).getTotalCapability(),
                YarnVersionInfo.getVersion(),
                List.of(),
                List.of()));
    while (scheduler.getSchedulerNode(id) == null) {
      Thread.sleep(10);
    }
    RMNode dead = scheduler.getSchedulerNode(id).getRMNode();
    scheduler.markContainerForKillable(container);
    while (scheduler.getSchedulerNode(id).getNumContainers() == 0) {
      scheduler.handle(new NodeUpdateSchedulerEvent(dead));
      Thread.sleep(10);
    }
    resize(dead, NOTHING, scheduler);
    living.forEach(node -> resize(node, node.getTotalCapability(), scheduler));
  }

  private static void resize(RMNode node, Resource size, CapacityScheduler scheduler) {
    scheduler.handle(
        new NodeResourceUpdateSchedulerEvent(node, ResourceOption.newInstance(size, -1)));
  }
}
