package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterResponse;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationAttemptNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.util.Records;

/**
 * Serves one ApplicationMaster over Hadoop's RPC on loopback, and grants what a test says. Like the
 * real one, it answers a repeated call with its last answer and ignores what that call holds.
 */
final class FakeResourceManager implements ApplicationMasterProtocol, AutoCloseable {
  enum Fault {
    CALL_LOST,
    ANSWER_LOST,
    APPLICATION_KILLED
  }

  private static final ApplicationAttemptId ATTEMPT =
      ApplicationAttemptId.newInstance(ApplicationId.newInstance(1, 1), 1);
  private static final Resource LARGEST = Resource.newInstance(8192, 4);

  private final Configuration configuration = new YarnConfiguration();
  private final Server server;
  private final Deque<Fault> faults = new ArrayDeque<>();
  private final Map<String, Integer> asked = new HashMap<>();
  private final Set<String> blacklist = new HashSet<>();
  private final List<ContainerId> released = new ArrayList<>();
  private final List<Container> granted = new ArrayList<>();
  private final List<ContainerStatus> completed = new ArrayList<>();
  private AllocateResponse last = Records.newRecord(AllocateResponse.class);
  private Runnable afterFault = () -> {};
  private String trackingAddress;
  private long requestId;
  private int containers;

  FakeResourceManager() {
    InetSocketAddress loopback = new InetSocketAddress("127.0.0.1", 0);
    server =
        YarnRPC.create(configuration)
            .getServer(ApplicationMasterProtocol.class, this, loopback, configuration, null, 1);
    server.start();
    configuration.set(YarnConfiguration.RM_SCHEDULER_ADDRESS, "127.0.0.1:" + server.getPort());
  }

  ResourceManagerLink link(Settings settings) throws IOException {
    return new ResourceManagerLink(
        configuration, UserGroupInformation.createRemoteUser("master"), ATTEMPT, settings);
  }

  /** The next calls meet these, and the step runs before each of them has returned. */
  synchronized void fail(Runnable step, Fault... next) {
    afterFault = step;
    faults.addAll(List.of(next));
  }

  synchronized int faultsLeft() {
    return faults.size();
  }

  synchronized ContainerId grant(String host) {
    ContainerId id = ContainerId.newContainerId(ATTEMPT, ++containers);
    Container container =
        Container.newInstance(
            id, NodeId.newInstance(host, 1), host, LARGEST, Priority.newInstance(1), null);
    container.setAllocationRequestId(requestId);
    granted.add(container);
    return id;
  }

  synchronized void complete(ContainerId id) {
    completed.add(ContainerStatus.newInstance(id, ContainerState.COMPLETE, "", 1));
  }

  /** How many containers were last asked for on each host, and under "*" in all. */
  synchronized Map<String, Integer> asked() {
    return Map.copyOf(asked);
  }

  synchronized Set<String> blacklist() {
    return Set.copyOf(blacklist);
  }

  synchronized List<ContainerId> released() {
    return List.copyOf(released);
  }

  synchronized String trackingAddress() {
    return trackingAddress;
  }

  @Override
  public RegisterApplicationMasterResponse registerApplicationMaster(
      RegisterApplicationMasterRequest request) {
    RegisterApplicationMasterResponse response =
        Records.newRecord(RegisterApplicationMasterResponse.class);
    response.setMaximumResourceCapability(LARGEST);
    return response;
  }

  @Override
  public FinishApplicationMasterResponse finishApplicationMaster(
      FinishApplicationMasterRequest request) {
    return FinishApplicationMasterResponse.newInstance(true);
  }

  @Override
  public synchronized AllocateResponse allocate(AllocateRequest request) throws YarnException {
    Fault fault = faults.poll();
    if (fault == Fault.APPLICATION_KILLED) {
      throw new ApplicationAttemptNotFoundException("The attempt does not exist");
    }
    if (fault != Fault.CALL_LOST && request.getResponseId() == last.getResponseId()) {
      note(request);
      last =
          AllocateResponse.newBuilder()
              .responseId(request.getResponseId() + 1)
              .allocatedContainers(List.copyOf(granted))
              .completedContainersStatuses(List.copyOf(completed))
              .numClusterNodes(3)
              .build();
      granted.clear();
      completed.clear();
    }
    if (fault != null) {
      afterFault.run();
      // Hadoop would itself repeat a call that ended in a plain IOException.
      throw new YarnException(fault.name());
    }
    return last;
  }

  private void note(AllocateRequest request) {
    for (ResourceRequest ask : request.getAskList()) {
      requestId = Math.max(requestId, ask.getAllocationRequestId());
      asked.put(ask.getResourceName(), ask.getNumContainers());
    }
    asked.entrySet().removeIf(ask -> ask.getValue() == 0 || ask.getKey().startsWith("/"));
    blacklist.addAll(request.getResourceBlacklistRequest().getBlacklistAdditions());
    request.getResourceBlacklistRequest().getBlacklistRemovals().forEach(blacklist::remove);
    released.addAll(request.getReleaseList());
    if (request.getTrackingUrl() != null) {
      trackingAddress = request.getTrackingUrl();
    }
  }

  @Override
  public void close() {
    server.stop();
  }
}
