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
import org.apache.hadoop.yarn.api.records.Resource;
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

    /** Unlike the other methods, this one may be called on another thread. */
    void waiting(String explanation);

    void failed(String message);
  }

  private final ResourceManagerLink link;
  private final Resource maximum;
  private final Duration heartbeat;
  private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
  private volatile boolean closed;

  private final Asks asks;
  private final AvoidedHosts avoidance = new AvoidedHosts();
  private final Deque<Container> waiting = new ArrayDeque<>();
  private final Map<ContainerId, NodeId> inUse = new HashMap<>();
  private final Set<NodeId> drainingNodes = new HashSet<>();
  private Set<String> avoided = Set.of();
  private int target;
  private Polling polling = new Polling();
  private @Nullable Tenant tenant;
  private @Nullable String failure;
  private @Nullable Function<ContainerSize, String> waitCause;

  private ContainerPool(ResourceManagerLink link, Resource maximum, Settings settings) {
    this.link = link;
    this.maximum = maximum;
    this.heartbeat = settings.get(YarnSettings.HEARTBEAT_INTERVAL);
    this.asks = new Asks(link.requests());
  }

  public static ContainerPool register(ResourceManagerLink link, Settings settings)
      throws IOException {
    ContainerPool pool = new ContainerPool(link, link.register(), settings);
    Daemons.start("yarn-allocator", pool::run);
    return pool;
  }

  /**
   * Sets the number of containers, and their size, label and hosts, which a program may change
   * until it makes its context. Refuses a size that the queue does not grant.
   */
  public void request(Settings settings, int count) {
    ContainerSize size = ContainerSize.ofExecutor(settings);
    size.requireWithin(maximum);
    Asks.Shape shape =
        new Asks.Shape(size.resource(), settings.find(YarnSettings.EXECUTOR_LABEL).orElse(null));
    work.add(
        () -> {
          if (!shape.equals(asks.shape())) {
            releaseWaitingDownTo(0);
            asks.reshape(shape);
          }
          avoidance.follow(settings);
          target = count;
        });
  }

  void setTarget(int count) {
    work.add(() -> target = count);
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

  /** Sets what explains a long wait. A client can ask YARN more than a master is told. */
  public void explainWaitsWith(Function<ContainerSize, String> cause) {
    work.add(() -> waitCause = cause);
  }

  void track(String address) {
    work.add(() -> link.track(address));
  }

  /** The hosts that the settings exclude stay avoided too. */
  void avoid(Set<String> hosts) {
    work.add(() -> avoidance.excludeForDriver(hosts));
  }

  void launchFailed(String host) {
    work.add(() -> avoidance.launchFailed(host, System.nanoTime()));
  }

  void prefer(InputHosts input) {
    work.add(() -> asks.prefer(input));
  }

  private void run() {
    try {
      while (true) {
        long delay = asks.count() == 0 ? heartbeat.toMillis() : polling.delay(heartbeat);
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

  /** Turns an exception into a failure. If this thread died, the driver would wait for ever. */
  private void perform(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      failure = "Asking YARN for executors failed: " + e;
    }
  }

  private void exchange() throws InterruptedException {
    try {
      updateAvoided();
      handOver();
      askForTarget();
      AllocateResponse response = link.allocate(voice());
      receive(response);
      handOver();
      askForTarget();
      if (asks.count() > 0 && polling.needsExplaining()) {
        explainWait(response);
      }
    } catch (IOException | RuntimeException e) {
      failure = "YARN stopped serving the application: " + e.getMessage();
      asks.keepOpen(0, Map::of, System.nanoTime());
    }
  }

  private void updateAvoided() {
    long now = System.nanoTime();
    int nodes = link.requests().getClusterNodeCount();
    Set<String> hosts = avoidance.at(now, nodes, asks.count(), inUse.size());
    if (inUse.isEmpty() && avoidance.leaveNoNode(now, nodes)) {
      failure = Waits.inVain(nodes, hosts);
    }
    if (!hosts.equals(avoided)) {
      List<String> usableAgain = new ArrayList<>(avoided);
      usableAgain.removeAll(hosts);
      link.requests().updateBlacklist(new ArrayList<>(hosts), usableAgain);
      avoided = hosts;
    }
  }

  private void explainWait(AllocateResponse response) {
    Resource size = asks.shape().size();
    ContainerSize wanted =
        new ContainerSize("executor", size.getMemorySize(), 0, size.getVirtualCores());
    Resource headroom = Objects.requireNonNullElse(response.getAvailableResources(), maximum);
    String cause =
        waitCause != null
            ? waitCause.apply(wanted)
            : Waits.cause(response.getNumClusterNodes(), headroom.getMemorySize(), wanted);
    voice().accept(Waits.forExecutors(asks.count(), target, cause, avoided));
  }

  private Consumer<String> voice() {
    return tenant == null ? Terminal::say : tenant::waiting;
  }

  private int missing() {
    return Math.max(0, target - inUse.size());
  }

  private void askForTarget() {
    int wanted = missing() - waiting.size();
    if (wanted > asks.count()) {
      polling = new Polling();
    }
    asks.keepOpen(wanted, this::containersByHost, System.nanoTime());
  }

  private Map<String, Integer> containersByHost() {
    Map<String, Integer> counts = new HashMap<>();
    inUse.values().forEach(node -> counts.merge(node.getHost(), 1, Integer::sum));
    return counts;
  }

  private void releaseWaitingDownTo(int count) {
    while (waiting.size() > count) {
      link.requests().releaseAssignedContainer(waiting.remove().getId());
    }
  }

  private void receive(AllocateResponse response) {
    for (Container container : response.getAllocatedContainers()) {
      if (asks.meet(container, System.nanoTime())) {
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

  /** Draining is tracked by node and not by host, since a host may run several nodes. */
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
    releaseWaitingDownTo(missing());
    while (tenant != null && !closed && !waiting.isEmpty()) {
      Container container = waiting.remove();
      NodeId node = container.getNodeId();
      if (drainingNodes.contains(node) || avoided.contains(node.getHost())) {
        link.requests().releaseAssignedContainer(container.getId());
      } else {
        inUse.put(container.getId(), node);
        tenant.granted(container);
      }
    }
  }
}
