package dev.heddle.dataflow.context;

import dev.heddle.bootstrap.jvm.Daemons;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A task's listeners. Those of each kind run from the last added to the first, even if some throw.
 * Any thread of the program may add a listener.
 */
final class TaskEnding {
  private final Deque<TaskCompletionListener> completionListeners = new ConcurrentLinkedDeque<>();
  final Deque<TaskFailureListener> failureListeners = new ConcurrentLinkedDeque<>();
  final Deque<TaskInterruptListener> interruptListeners = new ConcurrentLinkedDeque<>();
  volatile boolean failed;
  volatile boolean completed;
  private volatile boolean over;

  /** Adds a completion listener, or calls it at once if the others have already run. */
  void add(TaskContext task, TaskCompletionListener listener) {
    completionListeners.push(listener);
    if (over && completionListeners.remove(listener)) {
      listener.onTaskCompletion(task);
    }
  }

  /** Tells the listeners on a new thread, since a network thread must not run program code. */
  void interrupt(TaskContext task, String reason) {
    if (!interruptListeners.isEmpty()) {
      Daemons.start("heddle-interrupt-listeners", () -> tellInterrupted(task, reason));
    }
  }

  void tellInterrupted(TaskContext task, String reason) {
    for (var listener = interruptListeners.poll();
        listener != null;
        listener = interruptListeners.poll()) {
      try {
        listener.onTaskInterrupted(task, reason);
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(TaskEnding.class).error("An interrupt listener threw", e);
      }
    }
  }

  /** Runs the failure listeners, and adds what they throw to the failure as suppressed. */
  void fail(TaskContext task, Throwable failure) {
    failed = true;
    while (!failureListeners.isEmpty()) {
      try {
        failureListeners.pop().onTaskFailure(task, failure);
      } catch (Throwable thrown) {
        both(failure, thrown);
      }
    }
  }

  /** Gives the first failure of the task or a listener, with any later ones suppressed in it. */
  @Nullable Throwable run(TaskContext task, @Nullable Throwable taskFailure) {
    Throwable failure = taskFailure;
    if (failure != null) {
      fail(task, failure);
    }
    completed = true;
    while (!completionListeners.isEmpty()) {
      try {
        completionListeners.pop().onTaskCompletion(task);
      } catch (Throwable thrown) {
        failure = both(failure, thrown);
      }
    }
    over = true;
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
