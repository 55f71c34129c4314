package dev.heddle.driver;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps executor processes running for a driver. Only {@link #start} and {@link #stop} may block.
 *
 * <p>An executor is started as {@code dev.heddle.executor.process.ExecutorMain driverHost:port
 * executorId hostName}. Executor ids count up from 1 and are never reused.
 */
public interface ExecutorAllocator {
  /** How the application ended. */
  enum FinalStatus {
    SUCCEEDED,
    FAILED
  }

  /** Told of what happens in the cluster, on any thread. No method blocks. */
  interface Listener {
    /** A container was told to start an executor. The log address is a web page. */
    void executorLaunched(int executorId, String host, String driverAddress, String logAddress);

    /** An executor's container has ended, whether or not it had registered or was released. */
    void executorExited(int executorId, String diagnostics, boolean causedByApplication);

    /** An executor's node is being decommissioned, or is usable again. */
    void executorDraining(int executorId, boolean draining);

    /** Executors that are running need these delegation tokens, in Hadoop's storage format. */
    void credentialsRenewed(byte[] credentials);

    /** Executors are slow to come, and the user should hear why. */
    void waiting(String explanation);

    /** The application cannot go on: every job, running or yet to come, fails with this. */
    void applicationFailed(String message);
  }

  /** The secret that each call between driver and executors carries. Known before the start. */
  byte[] secret();

  /**
   * Starts to allocate, up to the target already set.
   *
   * @param driverAddress {@code host:port}. The driver's server starts meanwhile, so wait for it
   *     only to launch a container.
   */
  void start(CompletableFuture<String> driverAddress, Listener listener);

  /** Known once {@link #start} has returned. */
  String applicationId();

  /** The attempt's number in cluster mode. Known once {@link #start} has returned. */
  Optional<String> attemptId();

  /**
   * Sets how many executors should run or be on their way; those that exit are replaced. A lower
   * target withdraws open requests but stops no executor. First called before {@link #start}.
   */
  void setTarget(int executors);

  /** Stops an executor's container, which is replaced unless the target was lowered first. */
  void release(int executorId);

  /** Sets the hosts on which no new executor should start. */
  void avoidHosts(Set<String> hosts);

  /** Sets where new executors would best start: how many waiting tasks have input on each host. */
  default void preferHosts(Map<String, Integer> tasksByHost) {}

  /** An executor has reached the driver, so its launch has succeeded. */
  default void registered(int executorId) {}

  /** Makes this the address of the application's web page. Called after {@link #start}. */
  default void track(String address) {}

  /** Gives up all executors, which may already have begun to exit, and starts no more. */
  void stop(FinalStatus status, String diagnostics);
}
