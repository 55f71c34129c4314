package dev.heddle.scheduler.machine;

import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.Pin;
import dev.heddle.scheduler.model.SchedulableStage;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.StageView;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Steps a scheduler by hand, and records what it commands. Executor N is on host "hN". */
abstract class SchedulerFixture implements SchedulerBackend, SchedulerListener {
  static final String SUCCEEDED = "succeeded";

  /**
   * A stage whose tasks all prefer the same hosts, and persist their first input shuffle as a
   * dataset, unless that is negative.
   */
  record Spec(
      int taskCount,
      List<Integer> inputShuffles,
      boolean barrier,
      List<String> hosts,
      int dataset,
      List<Pin.Use> pins)
      implements SchedulableStage {
    Spec(int tasks, List<Integer> inputShuffles, boolean barrier, List<String> hosts, int dataset) {
      this(tasks, inputShuffles, barrier, hosts, dataset, List.of());
    }

    Spec using(Pin.Use pin) {
      return new Spec(taskCount, inputShuffles, barrier, hosts, dataset, List.of(pin));
    }

    @Override
    public String name() {
      return "count at Test.java:1";
    }

    @Override
    public List<String> preferredHosts(int index) {
      return hosts;
    }

    @Override
    public List<CachedPartitionId> cachedAncestors(int index) {
      return dataset < 0 ? List.of() : List.of(new CachedPartitionId(dataset, index));
    }

    @Override
    public Set<Integer> cachesDerivedFrom(int shuffleId) {
      return dataset < 0 ? Set.of() : Set.of(dataset);
    }

    @Override
    public Set<Integer> shufflesRead(Set<Integer> uncached) {
      int hidden = dataset < 0 || uncached.contains(dataset) ? 0 : 1;
      return Set.copyOf(inputShuffles.subList(hidden, inputShuffles.size()));
    }
  }

  int maxStageAttempts = Integer.MAX_VALUE;
  long maxResultBytes = Long.MAX_VALUE;
  SchedulerConfig.LocalityWaits localityWaits;
  Map<String, SchedulerConfig.Pool> fairPools;
  SchedulerConfig.Speculation speculation;
  SchedulerConfig.Exclusion exclusion;
  SchedulerConfig.DynamicAllocation dynamicAllocation;

  final Set<TaskView> running = new LinkedHashSet<>();
  final Set<TaskView> launched = new LinkedHashSet<>();
  final List<TaskView> killed = new ArrayList<>();
  final List<TaskView> takenBack = new ArrayList<>();
  final List<StageAttempt> attempts = new ArrayList<>();
  final List<String> commands = new ArrayList<>();
  final List<Map<String, Integer>> preferredHosts = new ArrayList<>();
  final Map<Integer, String> endings = new HashMap<>();
  final Set<Integer> silent = new LinkedHashSet<>();
  Scheduler scheduler;
  private int lastExecutor;
  private long now;

  static long millis(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  static Spec stage(int tasks, Integer... inputShuffles) {
    return new Spec(tasks, List.of(inputShuffles), false, List.of(), -1);
  }

  void start(int executors, int slots) {
    SchedulerConfig config =
        new SchedulerConfig(
            executors,
            slots,
            4,
            4,
            maxStageAttempts,
            maxResultBytes,
            1000,
            millis(120_000),
            millis(600_000),
            millis(30_000),
            localityWaits,
            fairPools,
            speculation,
            exclusion,
            dynamicAllocation);
    scheduler = new Scheduler(config, this, this);
    while (lastExecutor < executors) {
      addExecutor();
    }
  }

  void addExecutor() {
    addExecutor("h" + (lastExecutor + 1));
  }

  void addExecutor(String host) {
    scheduler.executorAdded(++lastExecutor, host);
    scheduler.step();
  }

  /** The map stages write shuffles 0, 1 and so on. */
  void submit(int jobId, String pool, Spec result, Spec... mapStages) {
    List<JobSpec.Shuffle> shuffles = new ArrayList<>();
    for (Spec mapStage : mapStages) {
      shuffles.add(new JobSpec.Shuffle(shuffles.size(), mapStage));
    }
    scheduler.dag().handleJobSubmitted(new JobSpec(jobId, pool, shuffles, result));
    scheduler.step();
  }

  void submit(int jobId, Spec result, Spec... mapStages) {
    submit(jobId, "default", result, mapStages);
  }

  /** Lets time pass, with heartbeats from all but the silent executors. */
  void pass(long millis) {
    for (long end = now + millis(millis); now < end; ) {
      now = Math.min(end, scheduler.step());
      scheduler.setTime(now);
      for (int id = 1; id <= lastExecutor; id++) {
        if (!silent.contains(id)) {
          scheduler.heardFrom(id);
        }
      }
    }
    scheduler.step();
  }

  void report(TaskView task, TaskExit outcome) {
    running.remove(task);
    launched.remove(task);
    scheduler.tasks().statusUpdate(task.id(), outcome);
    scheduler.step();
  }

  /** It ran for a second, which is too long for its peers to be queued ahead. */
  void succeed(TaskView task) {
    succeed(task, 0);
  }

  void succeed(TaskView task, long checksum) {
    report(task, new TaskExit.Succeeded(millis(1000), 1, checksum, List.of(), () -> {}));
  }

  void fail(TaskView task) {
    report(task, new TaskExit.Failed(new Failure("it threw"), true));
  }

  void succeedAllRunning() {
    List.copyOf(running).forEach(this::succeed);
  }

  void returnTakenBack() {
    while (!takenBack.isEmpty()) {
      report(takenBack.remove(0), new TaskExit.Withdrawn());
    }
  }

  TaskView runningOn(int executorId) {
    return running.stream().filter(task -> task.executorId() == executorId).findFirst().get();
  }

  TaskView firstRunning() {
    return running.iterator().next();
  }

  @Override
  public void launchTasks(int executorId, List<? extends TaskView> tasks) {
    launched.addAll(tasks);
  }

  @Override
  public void killTask(TaskView task) {
    killed.add(task);
  }

  @Override
  public void takeBack(TaskView task) {
    takenBack.add(task);
  }

  @Override
  public void moveOutput(OutputMove move) {
    commands.add(
        "move shuffle %d from %d to %d".formatted(move.shuffleId(), move.source(), move.target()));
  }

  @Override
  public void dropShuffle(int shuffleId) {
    commands.add("drop shuffle " + shuffleId);
  }

  @Override
  public void dropCache(int datasetId) {
    commands.add("drop cache " + datasetId);
  }

  @Override
  public void setExecutorTarget(int executors) {
    commands.add("target " + executors);
  }

  @Override
  public void releaseExecutor(int executorId) {
    commands.add("release " + executorId);
  }

  @Override
  public void avoidHosts(Set<String> hosts) {
    commands.add("avoid " + hosts);
  }

  @Override
  public void preferHosts(Map<String, Integer> tasksByHost) {
    preferredHosts.add(tasksByHost);
  }

  @Override
  public void jobStarted(JobSpec job, List<? extends StageView> stages) {}

  @Override
  public void jobEnded(JobSpec job, Failure failure) {
    endings.put(job.id(), failure == null ? SUCCEEDED : failure.message());
  }

  @Override
  public void stageSubmitted(StageAttempt attempt) {
    attempts.add(attempt);
  }

  @Override
  public void stageEnded(StageAttempt attempt, String failure) {}

  @Override
  public void taskStarted(TaskView task) {
    running.add(task);
  }

  @Override
  public void taskLost(TaskView task, String reason) {
    running.remove(task);
  }

  @Override
  public void executorNeverRegistered(int executorId, String reason) {}

  @Override
  public void executorRemoved(int executorId, String reason) {}
}
