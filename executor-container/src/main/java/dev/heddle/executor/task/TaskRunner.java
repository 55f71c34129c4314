package dev.heddle.executor.task;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.PartitionId;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.shared.Accumulators;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.dataflow.storage.UnreadableSpill;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.dataflow.task.TaskOutcome;
import dev.heddle.dataflow.task.Workspace;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.wire.KillOrder;
import dev.heddle.protocol.wire.StageDescription;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.protocol.wire.TaskReport.Status;
import dev.heddle.types.task.Accumulator;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs one task and describes how it ended. */
final class TaskRunner implements TaskPool.Work {
  /**
   * What all tasks of an executor run with.
   *
   * @param preparation runs before each task
   * @param figures empty unless a sink reports them
   */
  record Environment(
      Workspace workspace,
      ExecutorPeers peers,
      Codecs codecs,
      ClassLoader loader,
      Callable<?> preparation,
      long maxResultBytes,
      AtomicReference<@Nullable ExecutorFigures> figures) {}

  private final Environment environment;
  private final ReceivedStage received;
  private final StageDescription stage;
  private final RunningTask task;
  private final Map<Long, CompletableFuture<Reply>> firstChunks = new ConcurrentHashMap<>();
  private volatile @Nullable KillOrder order;

  TaskRunner(Environment environment, ReceivedStage received, RunningTask task) {
    this.environment = environment;
    this.received = received;
    this.stage = received.description();
    this.task = task;
  }

  RunningTask task() {
    return task;
  }

  /** What {@link ReadAhead} has fetched for this task, by shuffle and peer. */
  Map<Long, CompletableFuture<Reply>> firstChunks() {
    return firstChunks;
  }

  @Override
  public long taskId() {
    return task.taskAttemptId();
  }

  @Override
  public boolean kill() {
    KillOrder given = order;
    task.kill(given == null ? "The driver no longer needs this task" : given.getReason());
    return given == null ? stage.getInterruptOnKill() : given.getInterrupt();
  }

  /** Makes the next {@link #kill} use the reason and the interrupt flag that the program gave. */
  void order(KillOrder given) {
    order = given;
  }

  @Override
  public TaskReport run() {
    TaskReport.Builder report = TaskReport.newBuilder().setTaskId(taskId());
    ExecutorFigures figures = environment.figures().get();
    boolean timed = stage.getTimed() || figures != null;
    long cpuStart = timed ? Measurements.startTiming(task.metrics()) : 0;
    long start = System.nanoTime();
    try {
      Thread.currentThread().setContextClassLoader(environment.loader());
      describe(prepareAndRun(), report);
      describeEvictions(report);
      if (stage.getMeasured() || figures != null) {
        Measurements.describe(task.metrics(), System.nanoTime() - start, report);
      }
      if (timed) {
        Measurements.describeTiming(task, cpuStart, report);
      }
    } catch (Throwable error) {
      describeFailure(new TaskOutcome.Failed(error, true), report);
    }
    report.setDurationNanos(System.nanoTime() - start);
    if (figures != null) {
      figures.taskEnded(report);
    }
    return report.build();
  }

  private TaskOutcome prepareAndRun() throws Exception {
    try {
      environment.preparation().call();
      if (!received.load()) {
        return new TaskOutcome.Killed("Its stage attempt has ended");
      }
    } catch (InterruptedException e) {
      return new TaskOutcome.Killed(Objects.toString(task.killReason(), "It was interrupted"));
    }
    return environment.workspace().run(task, environment.maxResultBytes());
  }

  private void describeEvictions(TaskReport.Builder report) {
    Queue<PartitionId> evicted = task.services().evicted();
    for (PartitionId id = evicted.poll(); id != null; id = evicted.poll()) {
      CachedPartition rest = task.services().cache().get(id);
      report
          .addEvictedBuilder()
          .setDatasetId(id.node())
          .setPartition(id.partition())
          .setBytes(rest == null ? 0 : rest.bytes());
    }
  }

  private void describe(TaskOutcome outcome, TaskReport.Builder report)
      throws InterruptedException {
    if (outcome instanceof TaskOutcome.Succeeded success) {
      describeSuccess(success, report);
    } else if (outcome instanceof TaskOutcome.ResultTooLarge) {
      // Reporting a size over the limit is enough to make the driver fail the job.
      report.setOutputBytes(environment.maxResultBytes() + 1);
    } else if (outcome instanceof TaskOutcome.Failed failed) {
      describeFailure(failed, report);
      describeCountedUpdates(report);
    } else if (outcome instanceof TaskOutcome.FetchFailed lost) {
      boolean given = task.stage().inputs().containsKey(lost.shuffleId());
      report
          .setStatus(given ? Status.FETCH_FAILED : Status.CACHE_MISSED)
          .setFailure(lost.message())
          .setUnreachableExecutor(ExecutorIds.parse(lost.executorId()));
    } else if (outcome instanceof TaskOutcome.Killed killed) {
      report.setStatus(Status.KILLED).setFailure(killed.reason());
      describeCountedUpdates(report);
    } else {
      report.setStatus(Status.COMMIT_DENIED);
    }
  }

  /** Sends the accumulators that count what a task added even if it did not succeed. */
  private void describeCountedUpdates(TaskReport.Builder report) {
    List<Accumulator> counted = new ArrayList<>(task.accumulators());
    counted.removeIf(accumulator -> !accumulator.countFailedValues());
    if (!counted.isEmpty()) {
      report.setAccumulators(
          UnsafeByteOperations.unsafeWrap(
              Accumulators.encode(counted, environment.codecs().closures())));
    }
  }

  private void describeSuccess(TaskOutcome.Succeeded success, TaskReport.Builder report)
      throws InterruptedException {
    List<byte[]> result = success.result();
    long resultBytes = Pages.size(result);
    if (result.size() == 1) {
      report.setValue(UnsafeByteOperations.unsafeWrap(result.get(0)));
    } else if (result.size() > 1 && !environment.peers().sendResult(taskId(), result)) {
      report.setStatus(Status.KILLED);
      return;
    }
    report
        .setOutputBytes(Math.max(resultBytes, task.metrics().shuffleWriteBytes))
        .setChecksum(success.checksum())
        .setAccumulators(UnsafeByteOperations.unsafeWrap(success.accumulators()));
    for (PartitionId id : task.newlyCached()) {
      CachedPartition cached = task.services().cache().get(id);
      if (cached != null) {
        report
            .addCachedBuilder()
            .setDatasetId(id.node())
            .setPartition(id.partition())
            .setBytes(cached.bytes());
      }
    }
  }

  /** Both printing and serializing an exception run its author's code, which may throw again. */
  private void describeFailure(TaskOutcome.Failed failed, TaskReport.Builder report) {
    Throwable error = failed.error();
    boolean badDisk = error instanceof UnreadableSpill || task.storage().disks().hasFailed();
    Status retriable = badDisk ? Status.DISK_FAILED : Status.FAILED;
    report
        .setStatus(failed.retriable() ? retriable : Status.FAILED_FOR_GOOD)
        .setFailure(error.getClass().getName());
    try {
      report.setInput(Objects.toString(task.metrics().lastSplit, ""));
      StringWriter trace = new StringWriter();
      error.printStackTrace(new PrintWriter(trace));
      report.setFailure(trace.toString().stripTrailing());
      report.setValue(UnsafeByteOperations.unsafeWrap(environment.codecs().encodeClosure(error)));
    } catch (Throwable undescribable) {
      report.setValue(ByteString.EMPTY);
    }
  }
}
