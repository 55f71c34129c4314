package dev.heddle.driver;

import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.Question;
import dev.heddle.protocol.wire.Replica;
import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.CachedPartitionId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Has other executors copy the partitions of replicated storage levels, while the task that cached
 * one waits. As on Spark, there are fewer copies if there are too few executors or a copy fails.
 * Only the scheduler's thread uses it.
 */
final class Replicas {
  /** How long a request waits for enough executors. Spark waits as long before its first task. */
  private static final int START_SECONDS = 30;

  private record Request(int executorId, Question question, Set<Integer> copying) {}

  private final DriverBackend backend;
  private final SchedulerLoop loop;
  private final Map<Integer, String> hosts = new TreeMap<>();
  private final Map<Long, Request> underWay = new HashMap<>();
  private final List<Request> early = new ArrayList<>();
  private int expectedExecutors;

  Replicas(DriverBackend backend, SchedulerLoop loop, int expectedExecutors) {
    this.backend = backend;
    this.expectedExecutors = expectedExecutors;
    this.loop = loop;
  }

  void executorAdded(int executorId, String host) {
    hosts.put(executorId, host);
    retryEarly();
  }

  void executorRemoved(int executorId) {
    hosts.remove(executorId);
    List.copyOf(underWay.keySet()).forEach(taskId -> finish(taskId, executorId));
  }

  void request(int executorId, Question question) {
    if (hosts.size() < Math.min(expectedExecutors, question.getCopies())) {
      if (early.isEmpty()) {
        CompletableFuture.delayedExecutor(START_SECONDS, TimeUnit.SECONDS)
            .execute(() -> loop.post(scheduler -> stopExpecting()));
      }
      early.add(new Request(executorId, question, Set.of()));
      return;
    }
    Set<Integer> targets = choose(executorId, question);
    for (int target : targets) {
      backend.copy(question.getTaskId(), question.getBlock(), executorId, target);
    }
    underWay.put(question.getTaskId(), new Request(executorId, question, targets));
    finish(question.getTaskId(), executorId);
  }

  private void stopExpecting() {
    expectedExecutors = 0;
    retryEarly();
  }

  private void retryEarly() {
    List<Request> waiting = List.copyOf(early);
    early.clear();
    waiting.forEach(request -> request(request.executorId(), request.question()));
  }

  /** Picks the executors to copy to: other hosts first, rotated by partition to spread load. */
  private Set<Integer> choose(int source, Question question) {
    List<Integer> others = new ArrayList<>(hosts.keySet());
    others.remove(Integer.valueOf(source));
    Collections.rotate(others, question.getBlock().getPartition());
    others.sort(Comparator.comparing(other -> Objects.equals(hosts.get(other), hosts.get(source))));
    return new HashSet<>(others.subList(0, Math.min(others.size(), question.getCopies() - 1)));
  }

  /** An executor has made a copy, or has failed to. */
  void copied(int executorId, Replica replica, Scheduler scheduler) {
    CachedBlock block = replica.getBlock();
    if (replica.getKept()) {
      scheduler
          .dag()
          .caches()
          .add(
              new CachedPartitionId(block.getDatasetId(), block.getPartition()),
              executorId,
              block.getBytes());
    }
    finish(replica.getTaskId(), executorId);
  }

  private void finish(long taskId, int target) {
    Request request = underWay.get(taskId);
    if (request != null) {
      request.copying().remove(target);
      if (request.copying().isEmpty()) {
        underWay.remove(taskId);
        backend.answer(request.executorId(), Answer.newBuilder().setTaskId(taskId).build());
      }
    }
  }
}
