package org.apache.spark;

import java.io.Serializable;
import java.util.Properties;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;

/** What a running task can learn about itself. */
public abstract class TaskContext implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final ThreadLocal<@Nullable TaskContext> CURRENT = new ThreadLocal<>();

  /** The task on this thread, or null outside a task. */
  public static @Nullable TaskContext get() {
    return CURRENT.get();
  }

  /** The partition of the task on this thread, or 0 outside a task. */
  public static int getPartitionId() {
    TaskContext current = get();
    return current == null ? 0 : current.partitionId();
  }

  protected static void setCurrent(@Nullable TaskContext context) {
    CURRENT.set(context);
  }

  public abstract boolean isCompleted();

  public abstract boolean isFailed();

  public abstract boolean isInterrupted();

  public abstract void killTaskIfInterrupted();

  /** Listeners run in reverse order of addition, however the task ends. */
  public abstract TaskContext addTaskCompletionListener(TaskCompletionListener listener);

  public abstract TaskContext addTaskFailureListener(TaskFailureListener listener);

  public abstract int stageId();

  public abstract int stageAttemptNumber();

  public abstract int partitionId();

  public abstract int numPartitions();

  public abstract int attemptNumber();

  public abstract long taskAttemptId();

  public abstract int cpus();

  public abstract @Nullable String getLocalProperty(String key);

  public abstract Properties getLocalProperties();

  public abstract void registerAccumulator(AccumulatorV2<?, ?> accumulator);
}
