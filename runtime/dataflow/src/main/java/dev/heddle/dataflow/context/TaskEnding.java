package dev.heddle.dataflow.context;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;

/**
 * What runs when a task ends: each kind of listener, the last added first, whatever others throw.
 * Any thread of the program may add one.
 */
final class TaskEnding {
  final Deque<TaskCompletionListener> completionListeners = new ConcurrentLinkedDeque<>();
  final Deque<TaskFailureListener> failureListeners = new ConcurrentLinkedDeque<>();
  volatile boolean failed;
  volatile boolean completed;

  /** Gives the first failure of the task or a listener, with any later ones suppressed in it. */
  @Nullable Throwable run(TaskContext task, @Nullable Throwable taskFailure) {
    Throwable failure = taskFailure;
    failed = failure != null;
    while (failure != null && !failureListeners.isEmpty()) {
      try {
        failureListeners.pop().onTaskFailure(task, failure);
      } catch (Throwable thrown) {
        failure = both(failure, thrown);
      }
    }
    completed = true;
    while (!completionListeners.isEmpty()) {
      try {
        completionListeners.pop().onTaskCompletion(task);
      } catch (Throwable thrown) {
        failure = both(failure, thrown);
      }
    }
    return failure;
  }

  @SuppressWarnings("ReferenceEquality")
  private static Throwable both(@Nullable Throwable first, Throwable second) {
    if (first == null || first == second) {
      return second;
    }
    first.addSuppressed(second);
    return first;
  }
}
