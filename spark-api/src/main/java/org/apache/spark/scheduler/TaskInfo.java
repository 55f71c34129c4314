package org.apache.spark.scheduler;

import dev.heddle.driver.events.Event;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/** An attempt of a task. */
public class TaskInfo {
  private final Event.Task task;
  private final Supplier<List<AccumulableInfo>> accumulables;
  private final Event.@Nullable TaskEnded end;

  public TaskInfo(
      Event.Task task,
      Event.@Nullable TaskEnded end,
      Supplier<List<AccumulableInfo>> accumulables) {
    this.accumulables = accumulables;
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

  public Enumeration.Value taskLocality() {
    return TaskLocality$.MODULE$.withName(task.locality().name());
  }

  public Seq<AccumulableInfo> accumulables() {
    return ScalaCollections.list(accumulables.get());
  }

  /** Always false, since a result comes with the task's report. */
  public boolean gettingResult() {
    return false;
  }

  public long gettingResultTime() {
    return 0;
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

  public long timeRunning(long now) {
    return now - launchTime();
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
