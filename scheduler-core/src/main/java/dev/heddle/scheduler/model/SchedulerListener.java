package dev.heddle.scheduler.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Told what the schedulers decide, on their thread. No method blocks or calls back. */
public interface SchedulerListener {
  /** Gives the stages that the job will run, and their parents, which may be complete. */
  void jobStarted(JobSpec job, List<? extends StageView> stages);

  /** On success, every delivery of the job has been made. */
  void jobEnded(JobSpec job, @Nullable Failure failure);

  void stageSubmitted(StageAttempt attempt);

  /** The attempt launches no more tasks, though some may still be running. */
  void stageEnded(StageAttempt attempt, @Nullable String failure);

  void taskStarted(TaskView task);

  /** A task that had started is gone with its executor, and will not be reported. */
  void taskLost(TaskView task, String reason);

  /** A launched executor is given up unregistered, through no known fault of the program. */
  void executorNeverRegistered(int executorId, String reason);

  void executorRemoved(int executorId, String reason);
}
