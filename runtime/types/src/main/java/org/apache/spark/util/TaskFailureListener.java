package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Runs on a task's thread when it fails, before the completion listeners. */
public interface TaskFailureListener extends EventListener {
  void onTaskFailure(TaskContext context, Throwable error);
}
