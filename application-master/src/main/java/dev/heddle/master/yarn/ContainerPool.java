package dev.heddle.master.yarn;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.text.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a target number of executor containers granted, and is the attempt's heartbeat.
 *
 * <p>It can ask before a driver exists; grants then wait for a {@link Tenant}. One thread owns all
 * state and makes all {@code allocate} calls. The methods hand it work, and only {@link #register}
 * and {@link #unregister} block.
 */
public final class ContainerPool {
  /** Uses the containers. Called on the pool's thread, so it must not block. */
  interface Tenant {
    void granted(Container container);

    void ended(ContainerStatus status);

    /** The container's node is being decommissioned, or is usable again. */
    void draining(ContainerId container, boolean draining);

    /** Alone of these, it may be called on another thread. */
    void waiting(String explanation);

    void failed(String message);
  }

  private final ResourceManagerLink link;
  private final Resource maximum;
  private final Duration heartbeat;
  private final @Nullable String label;
  private final List<String> excluded;
  private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
  private volatile boolean closed;

  private final Deque<ContainerRequest> asked = new ArrayDeque<>();
  private final Deque<Container> waiting = new ArrayDeque<>();
  private final Map<ContainerId, NodeId> inUse = new HashMap<>();
  private final Set<NodeId> drainingNodes = new HashSet<>();
  private Set<String> avoided = Set.of();
  private Resource size = Resource.newInstance(0, 0);
  private long requestId;
  private int target;
  private Polling polling = new Polling();
  private @Nullable Tenant tenant;
  private @Nullable String failure;
  private @Nullable Function<ContainerSize, String> waitCause;

  private ContainerPool(ResourceManagerLink link, Resource maximum, Settings settings) {
    this.link = link;
    this.maximum = maximum;
    this.heartbeat = settings.get(YarnSettings.HEARTBEAT_INTERVAL);
    this.label = settings.find(YarnSettings.EXECUTOR_LABEL).orElse(null);
    this.excluded = settings.get(YarnSettings.EXCLUDED_NODES);
  }

  public static ContainerPool register(ResourceManagerLink link, Settings settings)
      throws IOException {
    ContainerPool pool = new ContainerPool(link, link.register(), settings);
    pool.avoid(Set.of());
    Daemons.start("yarn-allocator", pool::run);
    return pool;
  }

  /** Sets the size and number of containers. Refuses a size that the queue does not grant. */
  public void request(ContainerSize wanted, int count) {
    wanted.requireWithin(maximum);
    Resource resource = wanted.resource();
    work.add(
        () -> {
          if (!resource.equals(size)) {
            withdrawDownTo(0);
            size = resource;
            requestId++;
          }
          target = count;
        });
  }

  public void unregister(FinalApplicationStatus status, String diagnostics) throws IOException {
    close();
    link.unregister(status, diagnostics);
  }

  /** Stops calling the ResourceManager. */
  void close() {
    closed = true;
  }

  NMTokenCache nodeTokens() {
    return link.requests().getNMTokenCache();
  }

  void attach(Tenant newTenant) {
    work.add(() -> tenant = newTenant);
  }

  /** Gives back every container. */
  void detach() {
    work.add(
        () -> {
          tenant = null;
          target = 0;
          inUse.keySet().forEach(link.requests()::releaseAssignedContainer);
          inUse.clear();
        });
  }

  /** Gives back one container; the tenant still hears of its end. */
  void release(ContainerId container) {
    work.add(
        () -> {
          if (inUse.remove(container) != null) {
            link.requests().releaseAssignedContainer(container);
          }
        });
  }

  /** For a caller that can ask YARN more than an ApplicationMaster is told. */
  public void explainWaitsWith(Function<ContainerSize, String> cause) {
    work.add(() -> waitCause = cause);
  }

  void track(String address) {
    work.add(() -> link.requests().updateTrackingUrl(address));
  }

  /** The hosts that the settings exclude stay avoided too. */
  void avoid(Set<String> hosts) {
    Set<String> copy = new HashSet<>(hosts);
    copy.addAll(excluded);
    work.add(
        () -> {
          List<String> usableAgain = avoided.stream().filter(host -> !copy.contains(host)).toList();
          // The client changes the lists that it is given.
          link.requests().updateBlacklist(new ArrayList<>(copy), new ArrayList<>(usableAgain));
          avoided = copy;
        });
  }

  private void run() {
    try {
      while (true) {
        long delay = asked.isEmpty() ? heartbeat.toMillis() : polling.delay(heartbeat);
        for (Runnable next = work.poll(delay, TimeUnit.MILLISECONDS);
            next != null;
            next = work.poll()) {
          perform(next);
        }
        if (closed) {
          return;
        }
        if (failure == null) {
          exchange();
        }
        if (failure != null && tenant != null && !closed) {
          tenant.failed(failure);
          tenant = null;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Were this thread to die, the driver would wait for executors for ever. */
  private void perform(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      failure = "Asking YARN for executors failed: " + e;
    }
  }

  private void exchange() {
    try {
      handOver();
      askForTarget();
      AllocateResponse response = link.allocate(voice());
      receive(response);
      handOver();
      askForTarget();
      if (!asked.isEmpty() && polling.needsExplaining()) {
        explainWait(response);
      }
    } catch (IOException | RuntimeException e) {
      failure = "YARN stopped serving the application: " + e.getMessage();
      asked.clear();
    }
  }

  private void explainWait(AllocateResponse response) {
    ContainerSize wanted =
        new ContainerSize("executor", size.getMemorySize(), 0, size.getVirtualCores());
    Resource headroom = Objects.requireNonNullElse(response.getAvailableResources(), maximum);
    String cause =
        waitCause != null
            ? waitCause.apply(wanted)
            : Waits.cause(response.getNumClusterNodes(), headroom.getMemorySize(), wanted);
    voice()
        .accept(
            "Waiting for YARN to grant " + asked.size() + " of " + target + " executors. " + cause);
  }

  private Consumer<String> voice() {
    return tenant == null ? Terminal::say : tenant::waiting;
  }

  private void askForTarget() {
    int missing = Math.max(0, target - inUse.size());
    withdrawDownTo(missing);
    while (asked.size() + waiting.size() < missing) {
      ContainerRequest request =
          new ContainerRequest(size, null, null, Priority.newInstance(1), requestId, true, label);
      link.requests().addContainerRequest(request);
      asked.add(request);
      polling = new Polling();
    }
  }

  private void withdrawDownTo(int count) {
    while (asked.size() + waiting.size() > count) {
      if (asked.isEmpty()) {
        link.requests().releaseAssignedContainer(waiting.remove().getId());
      } else {
        link.requests().removeContainerRequest(asked.remove());
      }
    }
  }

  private void receive(AllocateResponse response) {
    for (Container container : response.getAllocatedContainers()) {
      if (container.getAllocationRequestId() == requestId && !asked.isEmpty()) {
        link.requests().removeContainerRequest(asked.remove());
        waiting.add(container);
      } else {
        link.requests().releaseAssignedContainer(container.getId());
      }
    }
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      waiting.removeIf(container -> container.getId().equals(status.getContainerId()));
      inUse.remove(status.getContainerId());
      if (tenant != null) {
        tenant.ended(status);
      }
    }
    for (NodeReport node : response.getUpdatedNodes()) {
      nodeChanged(node.getNodeId(), node.getNodeState() == NodeState.DECOMMISSIONING);
    }
  }

  /** By node and not by host, since a host may run several. */
  private void nodeChanged(NodeId node, boolean draining) {
    if (draining) {
      drainingNodes.add(node);
    } else {
      drainingNodes.remove(node);
    }
    for (Map.Entry<ContainerId, NodeId> container : inUse.entrySet()) {
      if (tenant != null && container.getValue().equals(node)) {
        tenant.draining(container.getKey(), draining);
      }
    }
  }

  private void handOver() {
    withdrawDownTo(Math.max(0, target - inUse.size()));
    while (tenant != null && !closed && !waiting.isEmpty()) {
      Container container = waiting.remove();
      if (drainingNodes.contains(container.getNodeId())) {
        link.requests().releaseAssignedContainer(container.getId());
      } else {
        inUse.put(container.getId(), container.getNodeId());
        tenant.granted(container);
      }
    }
  }
}
