package dev.heddle.scheduler.model;

/** One attempt at one task, on one executor. */
public interface TaskView {
  /** Unique in the application. */
  long id();

  StageAttempt stageAttempt();

  int index();

  /** How many attempts at this task were started before it. */
  int attemptNumber();

  int executorId();

  String host();

  Locality locality();

  boolean speculative();

  /** Names the attempt as failure messages do. */
  String describe();
}
