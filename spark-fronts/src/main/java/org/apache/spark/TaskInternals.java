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

  /** The thread forgets the input file of its last task, or of the thread that made it. */
  protected void prepareLibraries() {
    InputFileBlockHolder$.MODULE$.unset();
    InputFileBlockHolder$.MODULE$.initialize();
  }

  public void showInputFile(String path, long start, long length) {
    InputFileBlockHolder$.MODULE$.set(path, start, length);
  }

  /** What is computed once a split has ended belongs to no file. */
  public void forgetInputFile() {
    InputFileBlockHolder$.MODULE$.unset();
  }

  /** Runs after the task's listeners, which may still use its pages. */
  protected synchronized void releaseLibraries() {
    if (memory != null) {
      memory.cleanUpAllAllocatedMemory();
    }
  }
}
