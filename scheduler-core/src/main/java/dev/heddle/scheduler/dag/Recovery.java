package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.cluster.RegisteredExecutor;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Forgets what a fault has destroyed or made inconsistent. It submits nothing itself: the DAG
 * scheduler afterwards finds what each job is missing, as it does for a new job.
 */
final class Recovery {
  private final DagScheduler dag;
  private final StageLifecycle lifecycle;
  private final Cluster cluster;
  private final int maxConsecutiveAttempts;
  private final int maxTaskFailures;
  private final Map<Integer, String> faultyExecutors = new TreeMap<>();
  private long rollbacks;

  Recovery(DagScheduler dag, StageLifecycle lifecycle, Cluster cluster, SchedulerConfig config) {
    this.dag = dag;
    this.lifecycle = lifecycle;
    this.cluster = cluster;
    this.maxConsecutiveAttempts = config.maxConsecutiveAttempts();
    this.maxTaskFailures = config.maxTaskFailures();
  }

  /** Pauses every stage that reads map output on the executor. */
  void forgetMapOutputs(int executorId, String reason) {
    for (ShuffleMapStage stage : List.copyOf(dag.graph.shuffleStages())) {
      BitSet lost = stage.outputs.forgetExecutor(executorId);
      if (lost.isEmpty() && !stage.formerHolders.contains(executorId)) {
        continue;
      }
      StageRun run = stage.phase().run();
      if (stage.spec.barrier() && !lost.isEmpty()) {
        startOver(stage, reason);
      } else if (run != null) {
        lost.stream().forEach(run.tasks::reopen);
      }
      for (Stage child : stage.children) {
        lifecycle.pause(child, reason);
      }
      dag.resubmitLater();
    }
  }

  void handleFetchFailure(Stage stage, TaskExit.FetchFailed outcome) {
    List<Integer> unreachable = stage.faults.unreachableExecutors;
    // A fetch failure from an executor that has since been lost does not count against the stage.
    unreachable.removeIf(id -> cluster.find(id) == null);
    List<Integer> neighbours = neighboursOf(outcome.executorId());
    boolean hostAgain =
        neighbours.stream().anyMatch(id -> id != outcome.executorId() && unreachable.contains(id));
    boolean again = unreachable.contains(outcome.executorId());
    unreachable.add(outcome.executorId());
    Failure failure = new Failure(outcome.message());
    if (hostAgain) {
      replaceExecutors(
          stage, neighbours, failure.withPrefix("Two executors of its host could not be read: "));
    } else if (unreachable.size() >= maxConsecutiveAttempts) {
      abortAfterRetries(stage, failure);
    } else if (again && outcome.executorId() != SchedulerConfig.DRIVER_EXECUTOR) {
      replaceExecutors(stage, List.of(outcome.executorId()), failure);
    }
    lifecycle.pause(stage, outcome.message());
    forgetMapOutputs(outcome.executorId(), outcome.message());
    dag.resubmitLater();
  }

  /** All executors on this executor's host. Empty if the cluster has only one host. */
  private List<Integer> neighboursOf(int executorId) {
    RegisteredExecutor executor = cluster.find(executorId);
    return executor == null || cluster.hostCount() == 1
        ? List.of()
        : cluster.executors().stream()
            .filter(other -> other.host().equals(executor.host()))
            .map(RegisteredExecutor::id)
            .toList();
  }

  /**
   * Reruns a stage with all its input shuffles, since a cached partition was gone. A second miss
   * means that a task read a shuffle outside the stage's lineage.
   */
  void handleCacheMiss(Stage stage) {
    if (stage.faults.cacheMisses++ > 0) {
      dag.abortStage(
          stage,
          new Failure(
              "A task read a shuffle that its RDD does not depend on. An RDD that calls another's iterator must name that RDD in its dependencies."));
      return;
    }
    lifecycle.pause(stage, "A cached partition was gone, so the shuffles behind it are recomputed");
    dag.resubmitLater();
  }

  /** Blames a task's first silent executor on the machine, and any later ones on the task. */
  void handleSilence(Stage stage, TaskView task, String reason) {
    int count = stage.faults.silences.getOrDefault(task.index(), 0) + 1;
    stage.faults.silences.put(task.index(), count);
    if (count > maxTaskFailures) {
      dag.abortStage(
          stage,
          new Failure(
              "%d executors fell silent while they ran one task, most recently %s: %s. If they are short of heap, raise spark.executor.memory, and otherwise spark.network.timeout."
                  .formatted(count, task.describe(), reason)));
    }
  }

  /**
   * Marks executors for replacement. Once about as many have been replaced as the application has,
   * the job is blamed and the stage is aborted. The executors of one fault count as one.
   */
  void replaceExecutors(Stage stage, List<Integer> executorIds, Failure failure) {
    if (faultyExecutors.keySet().containsAll(executorIds)) {
      return;
    }
    if (stage.faults.replacedExecutors++ < Math.max(maxConsecutiveAttempts, cluster.target())) {
      executorIds.forEach(id -> faultyExecutors.put(id, failure.message()));
    } else {
      String verdict = "Stage %d still fails after %d executors were replaced. On executor %d: ";
      dag.abortStage(
          stage,
          failure.withPrefix(
              verdict.formatted(
                  stage.id(), stage.faults.replacedExecutors - 1, executorIds.get(0))));
    }
  }

  Map<Integer, String> takeFaultyExecutors() {
    if (faultyExecutors.isEmpty()) {
      return Map.of();
    }
    Map<Integer, String> taken = new TreeMap<>(faultyExecutors);
    faultyExecutors.clear();
    return taken;
  }

  void handleBrokenBarrier(Stage stage, Failure failure, boolean causedByApplication) {
    // Otherwise a task whose partition is cached would skip the barrier on the retry.
    stage.spec.cachesAfterBarrier().forEach(dag::dropCache);
    if (causedByApplication && ++stage.faults.brokenBarriers >= maxConsecutiveAttempts) {
      abortAfterRetries(stage, failure);
    } else if (!startOver(stage, failure.message())) {
      dag.abortStage(
          stage,
          failure.withPrefix(
              "Barrier stage %d cannot be retried, because part of its output is already final: "
                  .formatted(stage.id())));
    }
  }

  private void abortAfterRetries(Stage stage, Failure failure) {
    dag.abortStage(
        stage,
        failure.withPrefix(
            "Stage %d has failed the maximum allowable number of times: %d. Most recent failure: "
                .formatted(stage.id(), maxConsecutiveAttempts)));
  }

  /**
   * Discards all that derives from a shuffle whose recomputed output differs from what was read.
   */
  void rollBack(ShuffleMapStage changed) {
    String reason = "the recomputed output of stage " + changed.id() + " differs from the first";
    rollbacks++;
    ArrayDeque<ShuffleMapStage> superseded = new ArrayDeque<>(List.of(changed));
    while (!superseded.isEmpty()) {
      ShuffleMapStage stage = superseded.remove();
      if (stage.outputPhase() != OutputPhase.READ) {
        continue;
      }
      stage.fence(rollbacks);
      for (Stage child : List.copyOf(stage.children)) {
        if (!startOver(child, "Rolled back: " + reason)) {
          dag.abortStage(
              child,
              new Failure(
                  "Stage %d cannot be rolled back, because part of its output is already final,"
                          .formatted(child.id())
                      + " but "
                      + reason
                      + ". Run the job again, or checkpoint the RDD before that shuffle."));
        } else if (child instanceof ShuffleMapStage derived) {
          superseded.add(derived);
        }
      }
      liftFence(stage);
    }
  }

  void liftFence(ShuffleMapStage stage) {
    if (stage.canLiftFence()) {
      stage.liftFence().forEach(dag::dropCache);
      dag.resubmitLater();
    }
  }

  /** Stops the stage and discards its output. Returns false if some of that is already final. */
  private boolean startOver(Stage stage, String reason) {
    lifecycle.stop(stage, reason);
    dag.resubmitLater();
    return stage.discardOutput();
  }
}
