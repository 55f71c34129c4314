package org.apache.spark.util;

import java.util.EventListener;
import org.apache.spark.TaskContext;

/** Runs on a task's thread when it ends, in success or failure. */
public interface TaskCompletionListener extends EventListener {
  void onTaskCompletion(TaskContext context);
}
