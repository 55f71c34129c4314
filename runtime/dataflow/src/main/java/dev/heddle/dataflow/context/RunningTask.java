package dev.heddle.dataflow.context;

import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.dataflow.storage.Peers.Meeting;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.Storage;
import dev.heddle.metrics.Reporting;
import dev.heddle.types.language.Unchecked;
import dev.heddle.types.task.Accumulator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.BarrierTaskInfo;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.BigDecimal;
import scala.math.BigDecimal$;

/** One task attempt. Only {@link #kill} may be called from another thread. */
public final class RunningTask extends BarrierTaskContext {
  private static final long serialVersionUID = 1L;

  private final transient ExecutorServices services;
  private final transient StageSpec stage;
  private final transient TaskSpec spec;
  private final transient TaskMemory memory;
  private final transient TaskMetrics metrics = new TaskMetrics();
  private final transient TaskEnding ending = new TaskEnding();
  private final transient List<Accumulator> accumulators = new ArrayList<>();
  private final transient Set<PartitionId> newlyCached = new LinkedHashSet<>();
  private final transient Set<CachedPartition> cachesInUse = new HashSet<>();
  private final transient SourceSplits splits = new SourceSplits();
  private final transient Map<Integer, Object> nodes = new HashMap<>();
  private transient @Nullable Properties localProperties;
  private int partitionCount;
  private volatile @Nullable String killReason;
  private volatile @Nullable FetchFailure fetchFailure;
  private volatile boolean commitDenied;

  public RunningTask(ExecutorServices services, StageSpec stage, TaskSpec spec) {
    this.services = services;
    this.stage = stage;
    this.spec = spec;
    this.memory = new TaskMemory(services.storage().budget());
  }

  /** The task on this thread. Throws on any other thread. */
  public static RunningTask current() {
    if (get() instanceof RunningTask task) {
      return task;
    }
    throw new IllegalStateException("On Heddle, only the thread of a running task can do this");
  }

  /**
   * Runs the body with this task as the thread's context. The listeners run afterwards, even if the
   * body throws.
   */
  public <R> R run(Callable<R> body) throws Exception {
    setCurrent(this);
    Throwable failure = null;
    R result = null;
    try {
      killTaskIfInterrupted();
      prepareLibraries();
      result = body.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
    failure = ending.run(this, failure);
    releaseLibraries();
    memory.close();
    setCurrent(null);
    if (failure != null) {
      throw Unchecked.rethrow(failure);
    }
    return Unchecked.cast(result);
  }

  /** Sets the stage's number of partitions, which is known only once its plan is decoded. */
  public void begin(int stagePartitions) {
    partitionCount = stagePartitions;
  }

  public SourceSplits splits() {
    return splits;
  }

  /** The task's copies of the nodes of its stage, by id. */
  public Map<Integer, Object> nodes() {
    return nodes;
  }

  public StageSpec stage() {
    return stage;
  }

  public TaskSpec spec() {
    return spec;
  }

  public ExecutorServices services() {
    return services;
  }

  public Storage storage() {
    return services.storage();
  }

  public TaskMemory memory() {
    return memory;
  }

  public TaskMetrics metrics() {
    return metrics;
  }

  /**
   * Fails the task if the driver sent no outputs for the shuffle, because it counted on a cached
   * partition that has since been lost.
   */
  public MapOutputs mapOutputs(int shuffleId) {
    MapOutputs outputs = stage.inputs().get(shuffleId);
    if (outputs == null) {
      IOException cause =
          new IOException("it is lost, and so is the cached partition made from it");
      throw fail(new FetchFailure(shuffleId, services.executorId(), cause));
    }
    return outputs;
  }

  public @Nullable String cacheLocation(PartitionId partition) {
    return spec.cacheLocations().get(partition);
  }

  public Set<CachedPartition> cachesInUse() {
    return cachesInUse;
  }

  public Set<PartitionId> newlyCached() {
    return newlyCached;
  }

  public List<Accumulator> accumulators() {
    return accumulators;
  }

  /** Runs among the completion listeners, however the task ends. */
  public void atEnd(Runnable cleanup) {
    ending.add(this, task -> cleanup.run());
  }

  /** A store for an operator's overflow, which is freed when the task ends if not before. */
  public SegmentStore newSpill(int partitions) {
    SegmentStore store = storage().newStore(partitions);
    atEnd(
        () -> {
          metrics.spilled(store.bytes());
          store.free();
        });
    return store;
  }

  /** Notes the failure, so that it fails the task even if the user's code catches it. */
  public FetchFailure fail(FetchFailure failure) {
    fetchFailure = failure;
    return failure;
  }

  public @Nullable FetchFailure fetchFailure() {
    return fetchFailure;
  }

  /** Whether this attempt is the one that may commit. Throws if a fetch of its input failed. */
  public boolean mayCommit(boolean replaceable) {
    FetchFailure failure = fetchFailure;
    if (failure != null) {
      throw failure;
    }
    commitDenied = !await(services.peers().mayCommit(spec.taskId(), replaceable));
    return !commitDenied;
  }

  /** Returns only if this attempt {@link #mayCommit}. */
  public void awaitCommitPermission(boolean replaceable) {
    if (!mayCommit(replaceable)) {
      throw new IllegalStateException("The driver has let another attempt commit this partition");
    }
  }

  /** Whether the task was told not to commit, which excuses whatever it then throws. */
  public boolean wasDeniedCommit() {
    return commitDenied;
  }

  /** Notes the split that the task reads from now on. */
  public void reads(Object split) {
    metrics.lastSplit = split;
    if (split instanceof FileSplit file) {
      showInputFile(file.getPath().toString(), file.getStart(), file.getLength());
    } else if (split instanceof org.apache.hadoop.mapred.FileSplit file) {
      showInputFile(file.getPath().toString(), file.getStart(), file.getLength());
    }
  }

  @Override
  public void barrier() {
    meet(Meeting.BARRIER, "");
  }

  @Override
  public String[] allGather(String message) {
    return meet(Meeting.ALL_GATHER, message).toArray(new String[0]);
  }

  @Override
  public BarrierTaskInfo[] getTaskInfos() {
    return meet(Meeting.ADDRESSES, "").stream()
        .map(BarrierTaskInfo::new)
        .toArray(BarrierTaskInfo[]::new);
  }

  private List<String> meet(Meeting meeting, String message) {
    return await(services.peers().meet(spec.taskId(), meeting, message));
  }

  private static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException | InterruptedException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** Makes the task unwind when it next reads its input. */
  public void kill(String reason) {
    killReason = reason;
    ending.interrupt(this, reason);
  }

  @Override
  public void markTaskFailed(Throwable error) {
    ending.fail(this, error);
  }

  @Override
  public Option<String> getKillReason() {
    return Option.apply(killReason);
  }

  @Override
  public org.apache.spark.executor.TaskMetrics taskMetrics() {
    return new org.apache.spark.executor.TaskMetrics(
        new LiveFigures(metrics, memory), this::accumulators);
  }

  @Override
  protected List<Object> metricsSources(String name) {
    return List.copyOf(Reporting.current().sourcesNamed(name));
  }

  public @Nullable String killReason() {
    return killReason;
  }

  @Override
  public void killTaskIfInterrupted() {
    String reason = killReason;
    if (reason != null) {
      throw new TaskKilledException(reason);
    }
  }

  @Override
  public boolean isInterrupted() {
    return killReason != null;
  }

  @Override
  public boolean isCompleted() {
    return ending.completed;
  }

  @Override
  public boolean isFailed() {
    return ending.failed;
  }

  @Override
  public BarrierTaskContext addTaskCompletionListener(TaskCompletionListener listener) {
    ending.add(this, listener);
    return this;
  }

  @Override
  public BarrierTaskContext addTaskFailureListener(TaskFailureListener listener) {
    ending.failureListeners.push(listener);
    return this;
  }

  @Override
  public BarrierTaskContext addTaskInterruptListener(TaskInterruptListener listener) {
    ending.interruptListeners.push(listener);
    String reason = killReason;
    if (reason != null) {
      ending.tellInterrupted(this, reason);
    }
    return this;
  }

  @Override
  public int stageId() {
    return stage.stageId();
  }

  @Override
  public int stageAttemptNumber() {
    return stage.attempt();
  }

  @Override
  public int partitionId() {
    return spec.partition();
  }

  @Override
  public int numPartitions() {
    return partitionCount;
  }

  @Override
  public int attemptNumber() {
    return spec.attemptNumber();
  }

  @Override
  public long taskAttemptId() {
    return spec.taskId();
  }

  @Override
  public BigDecimal cpuAmount() {
    return BigDecimal$.MODULE$.apply(services.taskCpus());
  }

  @Override
  public @Nullable String getLocalProperty(String key) {
    return getLocalProperties().getProperty(key);
  }

  /** The task's own copy, which its functions may change. */
  @Override
  public synchronized Properties getLocalProperties() {
    if (localProperties == null) {
      localProperties = new Properties();
      localProperties.putAll(stage.localProperties());
    }
    return localProperties;
  }

  @Override
  public void registerAccumulator(Accumulator accumulator) {
    accumulators.add(accumulator);
  }
}
