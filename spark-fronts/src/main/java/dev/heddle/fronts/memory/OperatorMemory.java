package dev.heddle.fronts.memory;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.TaskMemory;
import dev.heddle.dataflow.task.Workspace;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.storage.BlockId;

/**
 * The memory of SQL's sorts, aggregations and joins. Spark's own pools divide it among the tasks,
 * so that a task may hold as much as on Spark. What the pools grant on the heap is then claimed
 * from the executor's budget. Thread-safe.
 */
public final class OperatorMemory extends MemoryManager {
  private final Map<Long, TaskMemory.Reservation> reservations = new ConcurrentHashMap<>();

  /** Needs no budget: a driver on YARN has none, yet its broadcast joins ask for the page size. */
  public OperatorMemory(SparkConf conf, Settings settings) {
    super(conf, cores(settings), 0, Workspace.memoryBytes(settings));
    offHeapExecutionMemoryPool().incrementPoolSize(offHeapStorageMemory());
  }

  private static int cores(Settings settings) {
    return settings.get(ApplicationSettings.MASTER) instanceof Master.Local local
        ? local.threads()
        : settings.get(ResourceSettings.EXECUTOR_CORES);
  }

  /** The caller must have the manager clean up when the task ends. */
  public TaskMemoryManager open(RunningTask task) {
    reservations.put(task.taskAttemptId(), task.memory().newReservation());
    return new TaskMemoryManager(this, task.taskAttemptId());
  }

  /** Gives less than was asked for if the task must spill. */
  @Override
  public long acquireExecutionMemory(long bytes, long taskId, MemoryMode mode) {
    var pool =
        mode == MemoryMode.ON_HEAP ? onHeapExecutionMemoryPool() : offHeapExecutionMemoryPool();
    long granted =
        pool.acquireMemory(
            bytes, taskId, pool.acquireMemory$default$3(), pool.acquireMemory$default$4());
    TaskMemory.Reservation reservation = reservations.get(taskId);
    if (mode == MemoryMode.OFF_HEAP
        || reservation == null
        || reservation.claim(pool.getMemoryUsageForTask(taskId))) {
      return granted;
    }
    pool.releaseMemory(granted, taskId);
    return 0;
  }

  @Override
  public void releaseExecutionMemory(long bytes, long taskId, MemoryMode mode) {
    super.releaseExecutionMemory(bytes, taskId, mode);
    TaskMemory.Reservation reservation = reservations.get(taskId);
    if (reservation != null) {
      reservation.force(onHeapExecutionMemoryPool().getMemoryUsageForTask(taskId));
    }
  }

  /** The reservation is only forgotten here, since the task's end returns it to the budget. */
  @Override
  public long releaseAllExecutionMemoryForTask(long taskId) {
    reservations.remove(taskId);
    return super.releaseAllExecutionMemoryForTask(taskId);
  }

  @Override
  public long maxOnHeapStorageMemory() {
    return onHeapExecutionMemoryPool().memoryFree();
  }

  @Override
  public long maxOffHeapStorageMemory() {
    return 0;
  }

  @Override
  public boolean acquireStorageMemory(BlockId block, long bytes, MemoryMode mode) {
    throw new UnsupportedOperationException("Heddle stores blocks itself. Persist an RDD instead.");
  }

  @Override
  public boolean acquireUnrollMemory(BlockId block, long bytes, MemoryMode mode) {
    return acquireStorageMemory(block, bytes, mode);
  }
}
