package dev.heddle.driver.events;

import dev.heddle.dataflow.lineage.CallSite;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.types.task.Accumulator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Something that happened in the driver. A null failure means success. */
public sealed interface Event {
  /** Milliseconds since the epoch. */
  long time();

  /** Always a listener's first event. */
  record ApplicationStarted(
      long time, String applicationId, @Nullable String attemptId, Map<String, String> settings)
      implements Event {}

  /** Always a listener's last event. */
  record ApplicationEnded(long time) implements Event {}

  /** A container was told to start an executor, which has yet to register. */
  record ExecutorLaunched(
      long time, String executorId, String host, String driverAddress, String logAddress)
      implements Event {}

  /** An executor's container, registered or not, ended through the application's fault. */
  record ExecutorFailed(long time, String executorId, String diagnostics) implements Event {}

  /** Executors are slow to come. The explanation is for the user. */
  record Waiting(long time, String explanation) implements Event {}

  /** A cached partition left memory. The block's bytes are what remains of it, serialized. */
  record PartitionEvicted(long time, String executorId, CachedBlock block) implements Event {}

  /** A cached dataset was unpersisted, or is no longer in use. */
  record DatasetReleased(long time, int datasetId) implements Event {}

  /**
   * The program or one of Spark's libraries posted an event of its own.
   *
   * @param line writes it for the event log, or gives null if it is not to be logged
   */
  record Posted(long time, Object event, Supplier<@Nullable String> line) implements Event {}

  /** Spark's SQL began a query. Its jobs name it among their properties. */
  record QueryStarted(long time, long queryId, String description, String plan) implements Event {}

  /** Adaptive execution changed a query's plan. */
  record QueryReplanned(long time, long queryId, String plan) implements Event {}

  record QueryEnded(long time, long queryId, @Nullable String failure) implements Event {}

  /** In local mode the one executor is called {@code driver}. */
  record ExecutorAdded(long time, String executorId, String host, int cores) implements Event {}

  record ExecutorRemoved(long time, String executorId, String reason) implements Event {}

  /**
   * Stages whose output exists already are listed, but never submitted.
   *
   * @param listed the stages as Spark would list them; see {@link StageListing}
   * @param datasets the last dataset of each stage, by stage id. Holding one keeps its data from
   *     being freed.
   */
  record JobStarted(
      long time,
      int jobId,
      List<Stage> stages,
      List<Stage> listed,
      Map<String, String> properties,
      Map<Integer, Node.Owner> datasets)
      implements Event {}

  /** The error is what the program gets. Decoding it runs the program's code. */
  record JobEnded(
      long time, int jobId, @Nullable String failure, Supplier<@Nullable Throwable> error)
      implements Event {}

  record StageSubmitted(long time, Stage stage) implements Event {}

  record StageCompleted(long time, Stage stage, @Nullable String failure) implements Event {}

  /** The task took a slot. */
  record TaskStarted(long time, Task task) implements Event {}

  /**
   * A task that had started gave up its slot.
   *
   * @param failure empty on success
   * @param resultBytes the size of its serialized result
   * @param input the file that a failed task was reading, or empty
   * @param cached the partitions that it left in its executor's cache
   * @param accumulators decodes its accumulator updates, which runs the program's code
   * @param additions likewise decodes the updates that listeners are shown, with their totals
   * @param error likewise decodes what it threw, or gives null
   */
  record TaskEnded(
      long time,
      Task task,
      TaskEnding ending,
      String failure,
      long runNanos,
      long resultBytes,
      Metrics metrics,
      String input,
      List<CachedBlock> cached,
      Supplier<List<Accumulator>> accumulators,
      Supplier<List<Addition>> additions,
      Supplier<@Nullable Throwable> error)
      implements Event {}

  /** A task's copy of an accumulator, and the original's value after that copy was merged. */
  record Addition(Accumulator copy, @Nullable Object total) {}

  /**
   * A stage attempt.
   *
   * @param taskCount the tasks that this attempt has to run
   * @param datasets those that it computes, parents first
   */
  record Stage(
      int id,
      int attempt,
      String name,
      int taskCount,
      List<Integer> parentIds,
      boolean writesShuffle,
      List<Dataset> datasets) {
    /** The action of a job's last stage, or the call that made a map stage's dataset. */
    public String callSite() {
      return writesShuffle ? datasets.get(datasets.size() - 1).callSite().toString() : name;
    }
  }

  /**
   * An RDD, as it was when its stage was planned.
   *
   * @param kind such as {@code MapRDD}
   * @param parentIds those in the same stage
   * @param level null unless it is cached
   * @param scope the operator of a query's plan that made it, as Spark's JSON
   */
  record Dataset(
      int id,
      String kind,
      @Nullable String name,
      int partitions,
      List<Integer> parentIds,
      @Nullable StorageLevel level,
      CallSite callSite,
      @Nullable String scope) {
    /** Whether it is a step within an operator, which the program has no RDD for. */
    public boolean isInner() {
      return id >= Node.FIRST_INNER_ID;
    }
  }

  /** A task attempt. */
  record Task(
      long id,
      int stageId,
      int stageAttempt,
      boolean writesShuffle,
      int index,
      int partition,
      int attempt,
      String executorId,
      String host,
      Locality locality,
      boolean speculative,
      long launchTime) {}

  /** How a task attempt ended. */
  enum TaskEnding {
    SUCCEEDED,
    FAILED,
    FETCH_FAILED,
    KILLED,
    COMMIT_DENIED,
    EXECUTOR_LOST;

    /** Whether the driver no longer needed the attempt, which therefore did not fail. */
    public boolean isWithdrawal() {
      return this == KILLED || this == COMMIT_DENIED;
    }

    public boolean isFailure() {
      return this != SUCCEEDED && !isWithdrawal();
    }
  }
}
