package org.apache.spark;

import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/** What the tasks of a barrier stage can do together. In any other stage these calls throw. */
public abstract class BarrierTaskContext extends TaskContext {
  private static final long serialVersionUID = 1L;

  /** The task on this thread, or null outside a task. */
  public static @Nullable BarrierTaskContext get() {
    return (BarrierTaskContext) TaskContext.get();
  }

  /** Returns once every task of the stage has called it. */
  public abstract void barrier();

  /** Like {@link #barrier}, and gives the message of each task, by partition. */
  public abstract String[] allGather(String message);

  /** Where each task of the stage runs, by partition. */
  public abstract BarrierTaskInfo[] getTaskInfos();

  @Override
  public abstract BarrierTaskContext addTaskCompletionListener(TaskCompletionListener listener);

  @Override
  public abstract BarrierTaskContext addTaskFailureListener(TaskFailureListener listener);

  @Override
  public abstract BarrierTaskContext addTaskInterruptListener(TaskInterruptListener listener);
}
