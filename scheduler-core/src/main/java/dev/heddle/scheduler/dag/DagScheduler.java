package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.cluster.Cluster;
import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import dev.heddle.scheduler.task.TaskScheduler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs each job's stages, parents first, and skips those whose output exists. */
public final class DagScheduler {
  private final SchedulerConfig config;
  private final Cluster cluster;
  private final TaskScheduler taskScheduler;
  private final SchedulerBackend backend;
  private final SchedulerListener listener;
  private final StageLifecycle lifecycle;
  private final Recovery recovery;
  private final Evacuation evacuation;
  private final CacheLocations caches = new CacheLocations();
  private final Map<Integer, ActiveJob> jobs = new LinkedHashMap<>();
  final StageGraph graph;
  private boolean resubmit;

  public DagScheduler(
      SchedulerConfig config,
      Cluster cluster,
      TaskScheduler taskScheduler,
      SchedulerBackend backend,
      SchedulerListener listener) {
    this.config = config;
    this.cluster = cluster;
    this.taskScheduler = taskScheduler;
    this.backend = backend;
    this.listener = listener;
    this.graph = new StageGraph(backend);
    this.lifecycle = new StageLifecycle(caches, listener, this::newRun);
    this.recovery = new Recovery(this, lifecycle, cluster, config);
    this.evacuation = new Evacuation(graph, cluster, backend);
  }

  private StageRun newRun(Stage stage, StageAttempt first) {
    CacheDealer dealer = new CacheDealer(cluster, config);
    return new StageRun(this, recovery, taskScheduler, stage, first, dealer);
  }

  public void handleJobSubmitted(JobSpec spec) {
    ActiveJob job = new ActiveJob(spec, graph.addJob(spec));
    jobs.put(spec.id(), job);
    Set<Stage> missing = StageGraph.withMissingAncestors(job.finalStage, caches);
    Set<Stage> shown = new LinkedHashSet<>(missing);
    for (Stage stage : missing) {
      shown.addAll(stage.parents);
    }
    shown.removeIf(stage -> stage.spec instanceof AwaitedShuffle);
    listener.jobStarted(spec, new ArrayList<>(shown));
    if (spec.resultStage() instanceof AwaitedShuffle
        ? missing.size() == 1
        : job.finalStage.missing().isEmpty()) {
      finishJob(job);
    } else {
      submitStages(job, missing);
    }
  }

  private void finishJob(ActiveJob job) {
    endJob(
        job,
        job.finalStage.spec instanceof AwaitedShuffle awaited
            ? StatisticsCheck.show(job.finalStage.parents.get(0), awaited, cluster)
            : null);
  }

  private void submitStages(ActiveJob job, Set<Stage> stages) {
    for (Stage stage : stages) {
      Failure refusal = refusal(stage);
      if (refusal != null) {
        endJob(job, refusal);
        return;
      }
    }
    for (Stage stage : stages) {
      job.stages.add(stage);
      stage.jobs.add(job);
      PinCheck.watchOrder(stage);
      lifecycle.submitStage(stage);
    }
  }

  private @Nullable Failure refusal(Stage stage) {
    long slots = Math.max(config.maxSlots(), (long) cluster.target() * config.slotsPerExecutor());
    if (stage.spec.barrier() && stage.spec.taskCount() > slots) {
      return new Failure(
          "Stage %d is a barrier stage, whose tasks all run at once: %d slots needed, %d available. Use fewer partitions, or more executors or cores."
              .formatted(stage.id(), stage.spec.taskCount(), slots));
    }
    if (!(stage.phase() instanceof StagePhase.Running)
        && stage.attemptCount >= config.maxStageAttempts()) {
      return new Failure(
          "Stage %d (%s) has been resubmitted the maximum allowable number of times: %d (spark.stage.maxAttempts)."
              .formatted(stage.id(), stage.spec.name(), config.maxStageAttempts()));
    }
    return PinCheck.refusal(stage);
  }

  void handleTaskCompletion(Stage stage, TaskView task, TaskExit.Succeeded outcome) {
    for (TaskExit.Cached cached : outcome.cached()) {
      caches.add(cached.partition(), task.executorId(), cached.bytes());
    }
    if (stage instanceof ShuffleMapStage map) {
      handleMapOutput(map, task, outcome);
    } else {
      handleResult((ResultStage) stage, task, outcome);
    }
  }

  private void handleMapOutput(ShuffleMapStage stage, TaskView task, TaskExit.Succeeded outcome) {
    stage.deliveries.add(task.index(), outcome.delivery());
    boolean changed = stage.outputs.register(task.index(), task.id(), task.executorId(), outcome);
    if (changed && stage.outputPhase() == OutputPhase.READ) {
      recovery.rollBack(stage);
    }
    if (!stage.outputs.isComplete()) {
      return;
    }
    Failure refusal = StatisticsCheck.refusal(stage, cluster);
    if (refusal != null) {
      abortStage(stage, refusal);
      stage.discardOutput();
      return;
    }
    markStageAsFinished(stage);
    List<ActiveJob> served = List.copyOf(stage.jobs);
    stage.jobs.clear();
    for (ActiveJob job : served) {
      job.stages.remove(stage);
      if (job.finalStage.spec instanceof AwaitedShuffle awaited
          && awaited.shuffleId() == stage.shuffleId) {
        finishJob(job);
      }
    }
    lifecycle.submitWaitingChildStages(stage);
  }

  private void handleResult(ResultStage stage, TaskView task, TaskExit.Succeeded outcome) {
    if (!admit(stage, stage.sizes.arrived(task.index(), outcome.outputBytes()))) {
      return;
    }
    stage.missing().clear(task.index());
    stage.deliveries.add(task.index(), outcome.delivery());
    if (stage.missing().isEmpty()) {
      markStageAsFinished(stage);
      endJob(stage.jobs.iterator().next(), null);
    } else if (stage.sizes.total() > config.provisionalBytes()) {
      stage.deliveries.release();
    }
  }

  /** Counts a large result before it is sent, and returns whether it should be. */
  public boolean admitResult(long taskId, long bytes) {
    TaskView task = taskScheduler.findWantedTask(taskId);
    return task != null
        && task.stageAttempt().stage() instanceof ResultStage stage
        && admit(stage, stage.sizes.announced(task.index(), bytes));
  }

  private boolean admit(ResultStage stage, long totalBytes) {
    if (totalBytes <= config.maxResultBytes()) {
      return true;
    }
    abortStage(
        stage,
        new Failure(
            "Total size of serialized results of %d tasks (at least %d bytes) is bigger than spark.driver.maxResultSize (%d bytes), in %s. Return less, or raise the limit."
                .formatted(
                    stage.sizes.tasks(), totalBytes, config.maxResultBytes(), stage.spec.name())));
    return false;
  }

  private void markStageAsFinished(Stage stage) {
    stage.deliveries.release();
    stage.forgetFailures();
    lifecycle.stop(stage, null);
  }

  void abortStage(Stage stage, Failure failure) {
    stage.forgetFailures();
    for (ActiveJob job : List.copyOf(stage.jobs)) {
      endJob(job, failure.withPrefix("Job aborted due to stage failure: "));
    }
  }

  /** Ends a job and stops its stages, except those that another job shares. */
  private void endJob(ActiveJob job, @Nullable Failure failure) {
    jobs.remove(job.spec.id());
    if (failure == null) {
      PinCheck.hold(job.finalStage);
    }
    for (Stage stage : job.stages) {
      stage.jobs.remove(job);
      if (stage.jobs.isEmpty()) {
        lifecycle.stop(stage, failure == null ? "No job needs it any more" : failure.message());
        if (stage.spec.barrier()) {
          // A later job must run all of its tasks together again.
          stage.discardOutput();
        } else if (failure != null) {
          // The accumulators of a job that fails show the tasks that succeeded.
          stage.deliveries.release();
        }
      }
    }
    graph.removeJob(job.finalStage);
    listener.jobEnded(job.spec, failure);
  }

  /** Does nothing if the job has ended. */
  public void failJob(int jobId, Failure failure) {
    ActiveJob job = jobs.get(jobId);
    if (job != null) {
      endJob(job, failure);
    }
  }

  public void failAllJobs(Failure failure) {
    List.copyOf(jobs.values()).forEach(job -> endJob(job, failure));
  }

  /** The jobs for which a stage waits or runs. */
  public List<Integer> jobsNeeding(int stageId) {
    return jobs.values().stream()
        .filter(job -> job.stages.stream().anyMatch(stage -> stage.id() == stageId))
        .map(job -> job.spec.id())
        .toList();
  }

  /**
   * Grants one attempt at each task the right to commit its output.
   *
   * @param replaceable whether a later commit would replace this one, which allows a rollback
   */
  public boolean canCommit(long taskId, boolean replaceable) {
    TaskView task = taskScheduler.findTask(taskId);
    if (task == null || !taskScheduler.canCommit(taskId)) {
      return false;
    }
    if (task.stageAttempt().stage() instanceof ResultStage stage) {
      stage.allowCommit(replaceable);
    }
    return true;
  }

  public void handleExecutorLost(int executorId, String reason) {
    caches.forgetExecutor(executorId);
    evacuation.executorLost(executorId);
    resubmitLater();
    recovery.forgetMapOutputs(executorId, "Executor " + executorId + " was lost: " + reason);
  }

  /** Returns and forgets the executors that must be replaced, each with the reason. */
  public Map<Integer, String> takeFaultyExecutors() {
    return recovery.takeFaultyExecutors();
  }

  void resubmitLater() {
    resubmit = true;
  }

  /** After a fault, submits whatever each job is now missing. Call it before making offers. */
  public void resubmitFailedStages() {
    while (resubmit) {
      resubmit = false;
      for (ActiveJob job : List.copyOf(jobs.values())) {
        submitStages(job, StageGraph.withMissingAncestors(job.finalStage, caches));
      }
    }
  }

  /** Gives a shuffle a stage that reads a checkpoint in place of part of its lineage. */
  public void redefineShuffle(JobSpec.Shuffle shuffle) {
    graph.redefine(shuffle);
    resubmitLater();
  }

  /** The program no longer references the shuffle. It is freed once no stage does either. */
  public void releaseShuffle(int shuffleId) {
    graph.releaseShuffle(shuffleId);
  }

  /** Frees a shuffle's output unless a job is using it. A later job computes it again. */
  public void clearShuffle(int shuffleId) {
    graph.clearShuffle(shuffleId);
  }

  public void dropCache(int datasetId) {
    caches.forgetDataset(datasetId);
    backend.dropCache(datasetId);
    // A waiting stage may have counted on this cache in place of a lost shuffle.
    resubmitLater();
  }

  public Evacuation evacuation() {
    return evacuation;
  }

  public CacheLocations caches() {
    return caches;
  }

  /** The executors that hold output of a shuffle that has not been freed. */
  public Set<Integer> shuffleHolders() {
    return graph.holders(stage -> true);
  }

  /** The executors that hold output of a shuffle that a running job writes or reads. */
  public Set<Integer> holdersOfShufflesInUse() {
    return graph.holders(ShuffleMapStage::isInUse);
  }
}
