package org.apache.spark;

import dev.heddle.dataflow.context.RunningTask;
import java.util.Objects;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.InputFileBlockHolder$;
import org.jspecify.annotations.Nullable;

/** What Spark's libraries ask of a task. */
public abstract class TaskInternals {
  private @Nullable TaskMemoryManager memory;

  /** Any thread that works for the task may ask. */
  public synchronized TaskMemoryManager taskMemoryManager() {
    if (memory == null) {
      memory = Objects.requireNonNull(SparkEnv.get()).operatorMemory().open((RunningTask) this);
    }
    return memory;
  }

  /** Clears the input file that the thread has from its last task, or from its parent thread. */
  protected void prepareLibraries() {
    InputFileBlockHolder$.MODULE$.unset();
    InputFileBlockHolder$.MODULE$.initialize();
  }

  public void showInputFile(String path, long start, long length) {
    InputFileBlockHolder$.MODULE$.set(path, start, length);
  }

  /** Records that are computed after a split has ended belong to no file. */
  public void forgetInputFile() {
    InputFileBlockHolder$.MODULE$.unset();
  }

  /** Frees the task's memory pages. It runs after the listeners, which may still use them. */
  protected synchronized void releaseLibraries() {
    if (memory != null) {
      memory.cleanUpAllAllocatedMemory();
    }
  }
}
