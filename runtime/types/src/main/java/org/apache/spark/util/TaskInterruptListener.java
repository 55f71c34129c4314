package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Told, on another thread than the task's, that the task is being killed. */
public interface TaskInterruptListener extends EventListener {
  void onTaskInterrupted(TaskContext context, String reason);
}
