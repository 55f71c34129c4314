package dev.heddle.driver;

import com.google.protobuf.ByteString;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.driver.events.StageListing;
import dev.heddle.driver.planning.JobPlanner;
import dev.heddle.driver.planning.PlannedStage;
import dev.heddle.driver.text.Terminal;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.StageView;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Passes what the scheduler decides to jobs and executors, and to any listeners as events. */
final class Progress implements SchedulerListener {

  private static final Supplier<@Nullable Throwable> NO_ERROR = () -> null;

  private final Jobs jobs;
  private final JobPlanner planner;
  private final DriverBackend backend;
  private final EventBus bus;
  private final Codec closures;
  private final BarrierCoordinator barriers;
  private final Replicas replicas;
  private final IncomingResults results = new IncomingResults();
  private final GarbagePrompter garbage = new GarbagePrompter();

  private final StageListing listing = new StageListing();

  /** The tasks whose start was published, and whose end therefore must be. */
  private final Map<Long, Event.Task> published = new HashMap<>();

  Progress(
      Jobs jobs,
      JobPlanner planner,
      DriverBackend backend,
      EventBus bus,
      BarrierCoordinator barriers,
      Replicas replicas,
      Codec closures) {
    this.jobs = jobs;
    this.planner = planner;
    this.backend = backend;
    this.bus = bus;
    this.closures = closures;
    this.barriers = barriers;
    this.replicas = replicas;
  }

  BarrierCoordinator barriers() {
    return barriers;
  }

  Replicas replicas() {
    return replicas;
  }

  IncomingResults results() {
    return results;
  }

  GarbagePrompter garbage() {
    return garbage;
  }

  private static long now() {
    return System.currentTimeMillis();
  }

  @Override
  public void jobStarted(JobSpec job, List<? extends StageView> stages) {
    garbage.collectIfMuchIsStored(backend.executorCount());
    List<Event.Stage> described = new ArrayList<>();
    Map<Integer, Node.Owner> datasets = new HashMap<>();
    for (StageView stage : stages) {
      described.add(describe(stage, 0, stage.spec().taskCount()));
      Node.Owner last = ((PlannedStage) stage.spec()).lastDataset();
      if (last != null) {
        datasets.put(stage.id(), last);
      }
    }
    Event.JobStarted started =
        new Event.JobStarted(
            now(),
            job.id(),
            described,
            listing.list(described),
            jobs.properties(job.id()),
            datasets);
    jobs.started(started);
    bus.post(started);
  }

  @Override
  public void jobEnded(JobSpec job, @Nullable Failure failure) {
    if (bus.hasListeners()) {
      bus.post(
          new Event.JobEnded(
              now(),
              job.id(),
              failure == null ? null : failure.message(),
              failure == null ? NO_ERROR : () -> JobHandle.exceptionFor(failure, closures)));
    }
    if (failure == null) {
      planner.jobSucceeded(job);
    }
    jobs.ended(job.id(), failure);
  }

  @Override
  public void stageSubmitted(StageAttempt attempt) {
    backend.openStage(attempt, jobs.properties(attempt.job().id()), bus);
    listing.submitted(attempt.stage().id());
    if (bus.hasListeners()) {
      bus.post(new Event.StageSubmitted(now(), describe(attempt)));
    }
  }

  @Override
  public void stageEnded(StageAttempt attempt, @Nullable String failure) {
    backend.closeStage(attempt);
    Event.Stage stage = describe(attempt);
    listing.ended(stage, failure != null);
    bus.post(new Event.StageCompleted(now(), stage, failure));
  }

  private static Event.Stage describe(StageAttempt attempt) {
    return describe(attempt.stage(), attempt.number(), attempt.taskCount());
  }

  private static Event.Stage describe(StageView stage, int attempt, int taskCount) {
    PlannedStage plan = (PlannedStage) stage.spec();
    return new Event.Stage(
        stage.id(),
        attempt,
        plan.name(),
        taskCount,
        stage.parentIds(),
        plan.writesShuffle(),
        plan.datasets());
  }

  @Override
  public void taskStarted(TaskView task) {
    barriers.taskStarted(task);
    if (!bus.wantsTasks()) {
      return;
    }
    Event.Task described = describe(task);
    published.put(task.id(), described);
    bus.post(new Event.TaskStarted(described.launchTime(), described));
  }

  static Event.Task describe(TaskView task) {
    StageAttempt stage = task.stageAttempt();
    PlannedStage plan = DriverBackend.plan(stage);
    return new Event.Task(
        task.id(),
        stage.stage().id(),
        stage.number(),
        plan.writesShuffle(),
        task.index(),
        plan.partition(task.index()),
        task.attemptNumber(),
        ExecutorIds.name(task.executorId()),
        task.host(),
        task.locality(),
        task.speculative(),
        now());
  }

  /** Called before the scheduler hears of the report, and so before the task's stage ends. */
  TaskUpdates taskReported(TaskView reported, TaskReport report) {
    TaskUpdates updates = jobs.updates(report.getAccumulators(), bus.wantsDetails());
    barriers.taskLeft(reported, report.getStatus() == TaskReport.Status.SUCCEEDED);
    Event.Task task = published.isEmpty() ? null : published.remove(report.getTaskId());
    if (task == null) {
      return updates;
    }
    for (int index = 0; index < report.getEvictedCount(); index++) {
      bus.post(new Event.PartitionEvicted(now(), task.executorId(), report.getEvicted(index)));
    }

    ByteString error =
        report.getStatus() == TaskReport.Status.SUCCEEDED ? ByteString.EMPTY : report.getValue();
    Supplier<@Nullable Throwable> thrown =
        error.isEmpty() ? NO_ERROR : () -> closures.decode(error.toByteArray());
    Event.TaskEnding ending =
        switch (report.getStatus()) {
          case SUCCEEDED -> Event.TaskEnding.SUCCEEDED;
          case FAILED, FAILED_FOR_GOOD, DISK_FAILED, UNRECOGNIZED -> Event.TaskEnding.FAILED;
          case FETCH_FAILED, CACHE_MISSED -> Event.TaskEnding.FETCH_FAILED;
          case KILLED -> Event.TaskEnding.KILLED;
          case COMMIT_DENIED -> Event.TaskEnding.COMMIT_DENIED;
        };
    bus.post(
        new Event.TaskEnded(
            now(),
            task,
            ending,
            report.getFailure(),
            report.getDurationNanos(),
            task.writesShuffle() ? 0 : report.getOutputBytes(),
            report.getMetrics(),
            report.getInput(),
            report.getCachedList(),
            updates::copies,
            () -> {
              jobs.mergeAccumulators();
              return updates.additions();
            },
            thrown));
    return updates;
  }

  @Override
  public void taskLost(TaskView lost, String reason) {
    barriers.taskLeft(lost, false);
    results.forget(lost.id());
    Event.Task task = published.remove(lost.id());
    if (task != null) {
      Metrics none = Metrics.getDefaultInstance();
      bus.post(
          new Event.TaskEnded(
              now(),
              task,
              Event.TaskEnding.EXECUTOR_LOST,
              reason,
              0,
              0,
              none,
              "",
              List.of(),
              List::of,
              List::of,
              NO_ERROR));
    }
  }

  void executorAdded(int executorId, String host, int cores) {
    bus.post(new Event.ExecutorAdded(now(), ExecutorIds.name(executorId), host, cores));
  }

  @Override
  public void executorNeverRegistered(int executorId, String reason) {
    LoggerFactory.getLogger(Driver.class)
        .warn("Executor {} did not start. {}", executorId, Terminal.plain(reason));
    bus.post(new Event.ExecutorRemoved(now(), ExecutorIds.name(executorId), reason));
  }

  @Override
  public void executorRemoved(int executorId, String reason) {
    backend.remove(executorId, reason);
    replicas.executorRemoved(executorId);
    bus.post(new Event.ExecutorRemoved(now(), ExecutorIds.name(executorId), reason));
  }
}
