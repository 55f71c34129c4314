package dev.heddle.scheduler.task;

import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;

/** The stage behind a {@link TaskSetManager}. Its methods may call back into the manager. */
public interface TaskSetOwner {
  Placement placement(int index);

  /** A needed task has succeeded for the first time. */
  void taskSucceeded(TaskView task, TaskExit.Succeeded outcome);

  /** A task of the current attempt could not read its input, and is pending again. */
  void fetchFailed(TaskExit.FetchFailed outcome);

  /** A task of the current attempt needed a shuffle that it was not given, and is pending again. */
  void cacheMissed();

  /** A task failed on an executor whose disks are full or damaged, and is pending again. */
  void diskFailed(int executorId, Failure failure);

  /** The executor of a running task has stopped answering, and is about to be removed. */
  void taskFellSilent(TaskView task, String reason);

  /** One task of a barrier stage is gone, so the others cannot finish. */
  void barrierBroken(Failure failure, boolean causedByApplication);

  /** The tasks cannot succeed. */
  void abort(Failure failure);

  /** The manager is closed and the last of its tasks has left its executor. */
  void drained(TaskSetManager manager);
}
