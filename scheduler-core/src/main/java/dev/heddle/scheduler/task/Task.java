package dev.heddle.scheduler.task;

import dev.heddle.scheduler.model.Locality;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskView;
import org.jspecify.annotations.Nullable;

/** An attempt from its launch until its executor reports it or is lost. */
final class Task implements TaskView {
  private final long id;
  private final StageAttempt stageAttempt;
  private final Choice choice;
  private final int attemptNumber;
  final TaskSetManager set;
  final Slots slots;
  long startTime = -1;

  /** Whatever a killed task reports is ignored. */
  boolean killed;

  long killTime;

  boolean beingTakenBack;

  /** The other running copy, under speculation. */
  @Nullable Task twin;

  /** A pending task that suits an executor. */
  record Choice(int index, Locality locality, boolean speculative) {}

  Task(
      long id,
      TaskSetManager set,
      StageAttempt stageAttempt,
      Choice choice,
      int attemptNumber,
      Slots slots) {
    this.id = id;
    this.set = set;
    this.stageAttempt = stageAttempt;
    this.choice = choice;
    this.attemptNumber = attemptNumber;
    this.slots = slots;
  }

  boolean hasStarted() {
    return startTime >= 0;
  }

  @Override
  public String describe() {
    return "task %d.%d in stage %d.%d (TID %d) (%s executor %s)"
        .formatted(
            index(),
            attemptNumber,
            stageAttempt.stage().id(),
            stageAttempt.number(),
            id,
            host(),
            executorId() == SchedulerConfig.DRIVER_EXECUTOR ? "driver" : executorId());
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public StageAttempt stageAttempt() {
    return stageAttempt;
  }

  @Override
  public int index() {
    return choice.index();
  }

  @Override
  public int attemptNumber() {
    return attemptNumber;
  }

  @Override
  public int executorId() {
    return slots.executor.id();
  }

  @Override
  public String host() {
    return slots.executor.host();
  }

  @Override
  public Locality locality() {
    return choice.locality();
  }

  @Override
  public boolean speculative() {
    return choice.speculative();
  }
}
