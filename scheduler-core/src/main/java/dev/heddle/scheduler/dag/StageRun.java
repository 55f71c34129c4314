package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import dev.heddle.scheduler.task.Placement;
import dev.heddle.scheduler.task.TaskScheduler;
import dev.heddle.scheduler.task.TaskSetManager;
import dev.heddle.scheduler.task.TaskSetOwner;
import java.util.ArrayList;
import java.util.List;

/** Joins a stage to the manager of its tasks, until the last of them has left its executor. */
final class StageRun implements TaskSetOwner {
  /** What a task is taken to read from its hosts: a quarter of an HDFS block. */
  private static final long SPLIT_BYTES = 32 << 20;

  /** A reducer that reads less than this runs anywhere. */
  private static final long SMALL_INPUT_BYTES = 1 << 20;

  private final DagScheduler dag;
  private final Recovery recovery;
  private final Stage stage;
  private final CacheDealer dealer;
  final TaskSetManager tasks;
  private Placement nearShuffleInput = Placement.ANYWHERE;

  StageRun(
      DagScheduler dag,
      Recovery recovery,
      TaskScheduler scheduler,
      Stage stage,
      StageAttempt first,
      CacheDealer dealer) {
    this.dag = dag;
    this.recovery = recovery;
    this.stage = stage;
    this.dealer = dealer;
    this.tasks = scheduler.createTaskSet(this, first);
    if (stage instanceof ShuffleMapStage writer) {
      writer.writtenBy(this);
    }
  }

  void resume(StageAttempt attempt) {
    List<Integer> holders = new ArrayList<>();
    long bytes = 0;
    for (ShuffleMapStage parent : stage.parents) {
      parent.readBy(this, stage.spec.cachesDerivedFrom(parent.shuffleId));
      long share = parent.outputs.totalBytes() / stage.spec.taskCount();
      if (share >= SMALL_INPUT_BYTES && share > bytes) {
        holders = parent.outputs.largeHolders();
        bytes = share;
      }
    }
    // Running on a holder saves fetching only that holder's part of the input.
    nearShuffleInput = new Placement(holders, List.of(), bytes / Math.max(1, holders.size()));
    tasks.resume(attempt, stage.missing());
  }

  @Override
  public Placement placement(int index) {
    List<CachedPartitionId> persisted = stage.spec.cachedAncestors(index);
    for (CachedPartitionId ancestor : persisted) {
      Placement cached = dag.caches().find(ancestor);
      if (cached != null) {
        return cached;
      }
    }
    List<String> hosts = stage.spec.preferredHosts(index);
    Placement input =
        hosts.isEmpty() ? nearShuffleInput : new Placement(List.of(), hosts, SPLIT_BYTES);
    return persisted.isEmpty() ? input : dealer.place(persisted.get(0), input);
  }

  @Override
  public void taskSucceeded(TaskView task, TaskExit.Succeeded outcome) {
    dag.handleTaskCompletion(stage, task, outcome);
  }

  @Override
  public void fetchFailed(TaskExit.FetchFailed outcome) {
    recovery.handleFetchFailure(stage, outcome);
  }

  @Override
  public void cacheMissed() {
    recovery.handleCacheMiss(stage);
  }

  @Override
  public void diskFailed(int executorId, Failure failure) {
    recovery.replaceExecutors(
        stage, List.of(executorId), failure.withPrefix("Its local disks are full or damaged: "));
  }

  @Override
  public void taskFellSilent(TaskView task, String reason) {
    recovery.handleSilence(stage, task, reason);
  }

  @Override
  public void barrierBroken(Failure failure, boolean causedByApplication) {
    recovery.handleBrokenBarrier(stage, failure, causedByApplication);
  }

  @Override
  public void abort(Failure failure) {
    dag.abortStage(stage, failure);
  }

  @Override
  public void drained(TaskSetManager manager) {
    for (ShuffleMapStage parent : stage.parents) {
      parent.drained(this);
      recovery.liftFence(parent);
      dag.graph.freeIfUnused(parent);
    }
    if (stage instanceof ShuffleMapStage writer) {
      writer.drained(this);
      if (writer.nextSpec != null) {
        dag.graph.adoptNextSpec(writer);
        dag.resubmitLater();
      }
      dag.graph.freeIfUnused(writer);
    }
  }
}
