package org.apache.spark.scheduler;

import dev.heddle.driver.events.Event;
import org.jspecify.annotations.Nullable;

/** An attempt of a task. */
public class TaskInfo {
  private final Event.Task task;
  private final Event.@Nullable TaskEnded end;

  public TaskInfo(Event.Task task, Event.@Nullable TaskEnded end) {
    this.task = task;
    this.end = end;
  }

  public long taskId() {
    return task.id();
  }

  public String id() {
    return index() + "." + attemptNumber();
  }

  public int index() {
    return task.index();
  }

  public int attemptNumber() {
    return task.attempt();
  }

  public int partitionId() {
    return task.partition();
  }

  public String executorId() {
    return task.executorId();
  }

  public String host() {
    return task.host();
  }

  public boolean speculative() {
    return task.speculative();
  }

  public long launchTime() {
    return task.launchTime();
  }

  /** 0 while it runs. */
  public long finishTime() {
    return end == null ? 0 : end.time();
  }

  public long duration() {
    if (running()) {
      throw new UnsupportedOperationException("duration() called on unfinished task");
    }
    return finishTime() - launchTime();
  }

  public boolean running() {
    return end == null;
  }

  public boolean finished() {
    return end != null;
  }

  public boolean successful() {
    return end != null && end.ending() == Event.TaskEnding.SUCCEEDED;
  }

  public boolean killed() {
    return end != null && end.ending().isWithdrawal();
  }

  public boolean failed() {
    return finished() && !successful() && !killed();
  }

  public String status() {
    return running() ? "RUNNING" : successful() ? "SUCCESS" : killed() ? "KILLED" : "FAILED";
  }
}
