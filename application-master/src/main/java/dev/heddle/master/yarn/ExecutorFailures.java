package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.NodeId;

/**
 * Counts failed executors against their limit, and tells a dead node from one out of reach.
 * Thread-safe.
 */
final class ExecutorFailures {
  private static final int LOWEST_LIMIT = 3;

  private final Optional<Integer> givenLimit;
  private final Optional<Duration> failureLife;

  /** For each node that has stopped answering, the last executor granted before that was known. */
  private final Map<NodeId, Integer> silentNodes = new HashMap<>();

  /** When each failure that still counts took place, in nanoseconds. */
  private final Deque<Long> failures = new ArrayDeque<>();

  private boolean anyNodeReached;
  private int lastExecutorId;
  private int mostExecutors;

  ExecutorFailures(Settings settings) {
    givenLimit = settings.find(YarnSettings.MAX_EXECUTOR_FAILURES);
    failureLife = settings.find(YarnSettings.EXECUTOR_FAILURE_LIFE).filter(life -> !life.isZero());
    mostExecutors =
        settings.get(DynamicAllocationSettings.ENABLED)
            ? settings.find(DynamicAllocationSettings.MAX_EXECUTORS).orElse(0)
            : settings.get(ResourceSettings.EXECUTOR_INSTANCES);
  }

  /** Notes a grant. {@code alive} counts the executors, including the new one. */
  synchronized void granted(int executorId, int alive) {
    lastExecutorId = executorId;
    mostExecutors = Math.max(mostExecutors, alive);
  }

  synchronized void reached(NodeId node) {
    anyNodeReached = true;
    silentNodes.remove(node);
  }

  /**
   * Whether a node that did not answer a launch has died. If no node has ever answered, or YARN
   * goes on granting containers on this one, the node is alive and this host cannot reach it.
   */
  synchronized boolean hasDied(NodeId node, int executorId) {
    return executorId <= silentNodes.computeIfAbsent(node, first -> lastExecutorId)
        && anyNodeReached;
  }

  /** Counts a failure, and returns whether that reaches the limit. */
  synchronized boolean add(long nanoTime) {
    failureLife.ifPresent(
        life -> failures.removeIf(time -> Duration.ofNanos(nanoTime - time).compareTo(life) > 0));
    failures.add(nanoTime);
    return failures.size() >= limit();
  }

  synchronized long limit() {
    return givenLimit.isPresent() ? givenLimit.get() : Math.max(LOWEST_LIMIT, 2L * mostExecutors);
  }
}
