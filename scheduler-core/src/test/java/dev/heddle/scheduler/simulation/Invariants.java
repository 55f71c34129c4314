package dev.heddle.scheduler.simulation;

import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.StageView;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The scheduler's promises, checked from outside it. */
final class Invariants implements SchedulerListener {
  enum Promise {
    NO_SLOT_OVERSUBSCRIBED,
    NO_LAUNCH_ON_A_REMOVED_EXECUTOR,
    BARRIERS_ALL_OR_NONE,
    NO_RESULT_FROM_SUPERSEDED_INPUT,
    A_PINNED_DATASET_NEVER_CHANGES,
    EACH_PARTITION_DELIVERED_ONCE,
    ONE_COMMITTER_A_PARTITION,
    NO_IDLE_SLOT_BESIDE_A_RUNNABLE_TASK,
    ONLY_ITS_OWN_FAULTS_FAIL_A_JOB,
    EVERY_JOB_ENDS,
    UNREFERENCED_SHUFFLES_ARE_FREED
  }

  /** Time to notice an idle slot, take a task back and launch it again. */
  private static final long REACTION_TIME = Agenda.millis(50);

  private final Simulation world;
  private final Map<Integer, Set<TaskView>> holdingSlots = new HashMap<>();
  private final Map<Integer, Long> idleBesideWorkSince = new HashMap<>();
  private final Set<StageAttempt> attempts = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<TaskView> startedThisStep = new ArrayList<>();
  private final Map<Integer, BitSet> delivered = new HashMap<>();
  private final Map<Integer, Provenance> results = new HashMap<>();
  private final Map<List<Integer>, TaskView> committers = new HashMap<>();
  private final Provenance pinnedResults = new Provenance();
  int endedJobs;

  Invariants(Simulation world) {
    this.world = world;
  }

  static void require(boolean kept, Promise promise) {
    if (!kept) {
      throw new AssertionError(promise.name());
    }
  }

  void executorAdded(int executorId) {
    holdingSlots.put(executorId, new HashSet<>());
  }

  void launched(int executorId) {
    require(holdingSlots.containsKey(executorId), Promise.NO_LAUNCH_ON_A_REMOVED_EXECUTOR);
  }

  void reported(TaskView task, boolean succeeded) {
    holdingSlots.getOrDefault(task.executorId(), new HashSet<>()).remove(task);
    if (!succeeded) {
      committers.remove(partitionOf(task), task);
    }
  }

  void commitGranted(TaskView task) {
    TaskView earlier = committers.put(partitionOf(task), task);
    // A barrier stage that starts over after a commit fails, so no exception is made for it.
    require(earlier == null, Promise.ONE_COMMITTER_A_PARTITION);
  }

  private static List<Integer> partitionOf(TaskView task) {
    return List.of(task.stageAttempt().stage().id(), task.index());
  }

  void delivered(SimulatedStage stage, int index, Provenance data) {
    BitSet partitions = delivered.computeIfAbsent(stage.id(), id -> new BitSet());
    require(!partitions.get(index), Promise.EACH_PARTITION_DELIVERED_ONCE);
    partitions.set(index);
    results.computeIfAbsent(stage.id(), id -> new Provenance()).include(data);
  }

  void afterStep() {
    for (TaskView task : startedThisStep) {
      StageAttempt attempt = task.stageAttempt();
      if (attempt.stage().spec().barrier()) {
        long together = startedThisStep.stream().filter(t -> t.stageAttempt() == attempt).count();
        require(together == attempt.stage().spec().taskCount(), Promise.BARRIERS_ALL_OR_NONE);
      }
    }
    startedThisStep.clear();
    checkIdleSlots();
  }

  private void checkIdleSlots() {
    boolean workIsRunnable =
        world.scenario.config.exclusion() == null
            && world.scenario.config.speculation() == null
            && world.scheduler.tasks().backlog() > 0
            && attempts.stream().noneMatch(attempt -> attempt.stage().spec().barrier())
            && holdingSlots.keySet().stream().allMatch(id -> world.executors.get(id).responsive);
    long now = world.agenda.now();
    holdingSlots.forEach(
        (id, tasks) -> {
          if (workIsRunnable
              && tasks.size() < world.scenario.config.slotsPerExecutor()
              && !world.executors.get(id).draining) {
            long idle = now - idleBesideWorkSince.computeIfAbsent(id, absent -> now);
            require(
                idle <= world.scenario.longestLocalityWait() + REACTION_TIME,
                Promise.NO_IDLE_SLOT_BESIDE_A_RUNNABLE_TASK);
          } else {
            idleBesideWorkSince.remove(id);
          }
        });
  }

  @Override
  public void jobStarted(JobSpec job, List<? extends StageView> stages) {}

  @Override
  public void jobEnded(JobSpec job, Failure failure) {
    endedJobs++;
    SimulatedStage stage = (SimulatedStage) job.resultStage();
    if (failure != null) {
      boolean changed =
          world.scenario.shuffles.stream().anyMatch(SimulatedStage::erratic)
              && failure.message().contains("has changed since an earlier job");
      require(world.scenario.harsh || changed, Promise.ONLY_ITS_OWN_FAULTS_FAIL_A_JOB);
    } else {
      int partitions = delivered.get(stage.id()).cardinality();
      require(partitions == stage.taskCount(), Promise.EACH_PARTITION_DELIVERED_ONCE);
      require(!results.get(stage.id()).mixesVersions(), Promise.NO_RESULT_FROM_SUPERSEDED_INPUT);
      pinnedResults.include(results.get(stage.id()), world.scenario.pins.keySet());
      require(!pinnedResults.mixesVersions(), Promise.A_PINNED_DATASET_NEVER_CHANGES);
    }
  }

  @Override
  public void stageSubmitted(StageAttempt attempt) {
    attempts.add(attempt);
    // Each stage may make a slot wait for locality anew.
    idleBesideWorkSince.clear();
  }

  @Override
  public void stageEnded(StageAttempt attempt, String failure) {
    attempts.remove(attempt);
  }

  @Override
  public void taskStarted(TaskView task) {
    startedThisStep.add(task);
    Set<TaskView> tasks = holdingSlots.get(task.executorId());
    tasks.add(task);
    require(
        tasks.size() <= world.scenario.config.slotsPerExecutor(), Promise.NO_SLOT_OVERSUBSCRIBED);
    idleBesideWorkSince.remove(task.executorId());
  }

  @Override
  public void taskLost(TaskView task, String reason) {
    reported(task, false);
  }

  @Override
  public void executorNeverRegistered(int executorId, String reason) {}

  @Override
  public void executorRemoved(int executorId, String reason) {
    holdingSlots.remove(executorId);
  }
}
