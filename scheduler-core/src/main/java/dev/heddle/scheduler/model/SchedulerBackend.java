package dev.heddle.scheduler.model;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Carries out the schedulers' commands. No method blocks or calls back into a scheduler. */
public interface SchedulerBackend {
  /** The executor starts these in order, as its slots free up, and reports each exactly once. */
  void launchTasks(int executorId, List<? extends TaskView> tasks);

  /** Stops a task, whether it runs or is queued. It holds its slot until it is reported. */
  void killTask(TaskView task);

  /** Withdraws a queued task, unless it has started meanwhile. */
  void takeBack(TaskView task);

  /** Starts a move. The target reports its end once, unless lost. The source keeps its copy. */
  void moveOutput(OutputMove move);

  /** Frees a shuffle's output on every executor. */
  void dropShuffle(int shuffleId);

  /** Frees a dataset's cached partitions on every executor, ahead of any later launch. */
  void dropCache(int datasetId);

  void setExecutorTarget(int executors);

  /** Ends an executor's process, which is replaced unless the target was lowered. */
  void releaseExecutor(int executorId);

  /** Sets where new executors would best start: how many waiting tasks have input on each host. */
  void preferHosts(Map<String, Integer> tasksByHost);

  /** Sets the hosts on which no new executor should start. */
  void avoidHosts(Set<String> hosts);
}
