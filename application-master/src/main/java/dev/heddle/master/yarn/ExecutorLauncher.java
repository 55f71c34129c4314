package dev.heddle.master.yarn;

import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.ABORTED;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.DISKS_FAILED;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.KILLED_AFTER_APP_COMPLETION;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.KILLED_BY_APPMASTER;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.KILLED_BY_CONTAINER_SCHEDULER;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.KILLED_BY_RESOURCEMANAGER;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.PREEMPTED;
import static org.apache.hadoop.yarn.api.records.ContainerExitStatus.SUCCESS;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator.Listener;
import dev.heddle.executor.process.ContainerCredentials;
import dev.heddle.master.output.OutputChannel;
import dev.heddle.master.security.DelegationTokens;
import dev.heddle.master.yarn.YarnApplication.Attempt;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Starts an executor in each granted container, and judges how it ends. */
final class ExecutorLauncher implements ContainerPool.Tenant {
  /** A dead NodeManager holds a thread for minutes, so there are many. */
  private static final int THREADS = 25;

  private static final Set<Integer> BLAMELESS =
      Set.of(
          ABORTED,
          DISKS_FAILED,
          PREEMPTED,
          KILLED_BY_APPMASTER,
          KILLED_BY_RESOURCEMANAGER,
          KILLED_AFTER_APP_COMPLETION,
          KILLED_BY_CONTAINER_SCHEDULER);

  private final ContainerPool containers;
  private final LaunchContexts contexts;
  private final CompletableFuture<String> driverAddress;
  private final Listener listener;
  private final ExecutorFailures failures;
  private final NMClient nodes = NMClient.createNMClient();
  private final ThreadPoolExecutor threads;
  private final Map<ContainerId, Integer> executors = new ConcurrentHashMap<>();
  private final Set<ContainerId> released = ConcurrentHashMap.newKeySet();

  /** The host of each executor that has not yet reached the driver. */
  private final Map<Integer, String> starting = new ConcurrentHashMap<>();

  private volatile Credentials credentials;
  private int lastExecutorId;
  private volatile boolean closed;

  ExecutorLauncher(
      Settings settings,
      Attempt attempt,
      byte[] secret,
      CompletableFuture<String> driverAddress,
      Listener listener)
      throws IOException {
    this.containers = attempt.containers();
    this.contexts =
        new LaunchContexts(
            settings,
            attempt.files(),
            attempt.applicationId(),
            attempt.stagingDirectory(),
            attempt.configuration());
    this.credentials = DelegationTokens.ofCurrentUser();

    credentials.removeSecretKey(ApplicationPlan.ALIAS);
    credentials.removeSecretKey(OutputChannel.ALIAS);
    credentials.addSecretKey(ContainerCredentials.SECRET, secret);
    this.driverAddress = driverAddress;
    this.listener = listener;
    this.failures = new ExecutorFailures(settings);
    nodes.setNMTokenCache(containers.nodeTokens());
    nodes.init(attempt.configuration());
    nodes.start();
    threads =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> Daemons.of("executor-launcher", work));
    threads.allowCoreThreadTimeOut(true);
  }

  /** Passes new tokens to the running executors, and keeps them for later ones. */
  void renewed(Credentials tokens) {
    Credentials merged = new Credentials(credentials);
    merged.addAll(tokens);
    credentials = merged;
    if (!closed) {
      listener.credentialsRenewed(ContainerCredentials.toBytes(tokens));
    }
  }

  @Override
  public void granted(Container container) {
    int id = ++lastExecutorId;
    executors.put(container.getId(), id);
    starting.put(id, container.getNodeId().getHost());
    failures.granted(id, executors.size());
    threads.execute(() -> launch(container, id));
  }

  private void launch(Container container, int id) {
    String host = container.getNodeId().getHost();
    try {
      String address = driverAddress.join();
      if (!closed) {
        listener.executorLaunched(id, host, address, logAddress(container));
        nodes.startContainer(container, contexts.executor(address, id, host, credentials));
        failures.reached(container.getNodeId());
      }
    } catch (IOException | YarnException | RuntimeException e) {
      blameHostIfStarting(id);
      boolean nodeWentAway =
          e instanceof IOException && failures.hasDied(container.getNodeId(), id);
      exited(
          container.getId(),
          "could not be started on " + host + ": " + e.getMessage(),
          !nodeWentAway);
      containers.release(container.getId());
    }
  }

  private String logAddress(Container container) throws IOException {
    return (YarnConfiguration.useHttps(nodes.getConfig()) ? "https://" : "http://")
        + container.getNodeHttpAddress()
        + "/node/containerlogs/"
        + container.getId()
        + "/"
        + UserGroupInformation.getCurrentUser().getShortUserName();
  }

  @Override
  public void ended(ContainerStatus status) {
    int code = status.getExitStatus();
    // Status 0 from a container that was not released means that a task called System.exit.
    boolean dismissed = released.remove(status.getContainerId()) && code == SUCCESS;
    exited(
        status.getContainerId(),
        ContainerExit.ofExecutor(code, String.valueOf(status.getDiagnostics())),
        !dismissed && !BLAMELESS.contains(code));
  }

  private void exited(ContainerId container, String how, boolean causedByApplication) {
    Integer id = executors.remove(container);
    if (id == null || closed) {
      return;
    }
    if (causedByApplication) {
      blameHostIfStarting(id);
    }
    starting.remove(id);
    String diagnostics = container + " " + how;
    listener.executorExited(id, diagnostics, causedByApplication);
    if (causedByApplication && failures.add(System.nanoTime())) {
      failed(
          failures.limit()
              + " executors failed, which is the limit (spark.executor.maxNumFailures). The last: "
              + diagnostics);
      containers.detach();
    }
  }

  @Override
  public void draining(ContainerId container, boolean draining) {
    Integer id = executors.get(container);
    if (id != null) {
      listener.executorDraining(id, draining);
    }
  }

  @Override
  public void waiting(String explanation) {
    listener.waiting(explanation);
  }

  @Override
  public void failed(String message) {
    if (!closed) {
      listener.applicationFailed(message);
    }
  }

  void registered(int executorId) {
    starting.remove(executorId);
  }

  private void blameHostIfStarting(int executorId) {
    String host = starting.remove(executorId);
    if (host != null) {
      containers.launchFailed(host);
    }
  }

  /** Releases an executor. One that is still starting has timed out, so its host is blamed. */
  void release(int executorId) {
    blameHostIfStarting(executorId);
    executors.forEach(
        (container, id) -> {
          if (id == executorId) {
            released.add(container);
            containers.release(container);
          }
        });
  }

  /** Stops launching and reporting. YARN kills the containers once they are given back. */
  void close() {
    closed = true;
  }
}
