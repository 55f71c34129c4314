package dev.heddle.api.context;

import dev.heddle.driver.Driver;
import dev.heddle.driver.JobProperties;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventListener;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.jspecify.annotations.Nullable;

/** The running jobs and stages, and the latest that have ended. It lags slightly. Thread-safe. */
public final class StatusStore implements EventListener {
  private static final int RETAINED = 1000;

  private record JobState(
      int jobId, int[] stageIds, JobExecutionStatus status, Map<String, String> properties)
      implements SparkJobInfo {}

  private record StageState(
      int stageId,
      int currentAttemptId,
      long submissionTime,
      String name,
      int numTasks,
      int numActiveTasks,
      int numCompletedTasks,
      int numFailedTasks)
      implements SparkStageInfo {
    StageState(Event.Stage stage, long submissionTime) {
      this(
          stage.id(),
          stage.attempt(),
          submissionTime,
          stage.callSite(),
          stage.taskCount(),
          0,
          0,
          0);
    }

    StageState plus(int active, int completed, int failed) {
      return new StageState(
          stageId,
          currentAttemptId,
          submissionTime,
          name,
          numTasks,
          numActiveTasks + active,
          Math.min(numTasks, numCompletedTasks + completed),
          numFailedTasks + failed);
    }
  }

  private final Map<Integer, JobState> jobs = new LinkedHashMap<>();
  private final Map<Integer, StageState> stages = new LinkedHashMap<>();
  private final Set<Integer> activeStages = new TreeSet<>();

  private final Map<Long, Event.Task> running = new HashMap<>();
  private final AtomicBoolean followsTasks = new AtomicBoolean();

  @Override
  public boolean wantsTasks() {
    return false;
  }

  @Override
  public boolean isPrompt() {
    return false;
  }

  /**
   * Starts to count tasks, and to hear of jobs at once. Both cost time, so they wait for the first
   * call.
   */
  public void followTasks(Driver driver) {
    if (!followsTasks.getAndSet(true)) {
      driver.addListener(this::onTaskEvent);
      try {
        driver.events().catchUp();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public synchronized void onEvent(Event event) {
    if (event instanceof Event.JobStarted started) {
      int[] ids = new int[started.stages().size()];
      for (int index = 0; index < ids.length; index++) {
        Event.Stage stage = started.stages().get(index);
        ids[index] = stage.id();
        stages.putIfAbsent(stage.id(), new StageState(stage, 0));
      }
      jobs.put(
          started.jobId(),
          new JobState(started.jobId(), ids, JobExecutionStatus.RUNNING, started.properties()));
    } else if (event instanceof Event.JobEnded ended) {
      JobExecutionStatus status =
          ended.failure() == null ? JobExecutionStatus.SUCCEEDED : JobExecutionStatus.FAILED;
      jobs.computeIfPresent(
          ended.jobId(), (id, job) -> new JobState(id, job.stageIds(), status, job.properties()));
      forgetOldest(jobs, job -> job.status() != JobExecutionStatus.RUNNING);
      forgetOldest(stages, stage -> !activeStages.contains(stage.stageId()));
    } else if (event instanceof Event.StageSubmitted submitted) {
      stages.put(submitted.stage().id(), new StageState(submitted.stage(), submitted.time()));
      activeStages.add(submitted.stage().id());
    } else if (event instanceof Event.StageCompleted completed) {
      activeStages.remove(completed.stage().id());
      count(
          completed.stage().id(),
          completed.stage().attempt(),
          0,
          completed.failure() == null ? completed.stage().taskCount() : 0,
          0);
    }
  }

  private synchronized void onTaskEvent(Event event) {
    if (event instanceof Event.TaskStarted started) {
      running.put(started.task().id(), started.task());
      count(started.task().stageId(), started.task().stageAttempt(), 1, 0, 0);
    } else if (event instanceof Event.TaskEnded ended) {
      count(
          ended.task().stageId(),
          ended.task().stageAttempt(),
          running.remove(ended.task().id()) == null ? 0 : -1,
          ended.ending() == Event.TaskEnding.SUCCEEDED ? 1 : 0,
          ended.ending().isFailure() ? 1 : 0);
    }
  }

  private void count(int stageId, int attempt, int active, int completed, int failed) {
    StageState stage = stages.get(stageId);
    if (stage != null && stage.currentAttemptId() == attempt) {
      stages.put(stageId, stage.plus(active, completed, failed));
    }
  }

  private static <T> void forgetOldest(Map<Integer, T> states, Predicate<T> over) {
    for (Iterator<T> oldest = states.values().iterator();
        states.size() > RETAINED && oldest.hasNext(); ) {
      if (over.test(oldest.next())) {
        oldest.remove();
      }
    }
  }

  /** The newest first. */
  private synchronized int[] jobIds(Predicate<JobState> wanted) {
    return jobs.values().stream()
        .filter(wanted)
        .map(JobState::jobId)
        .sorted(Comparator.reverseOrder())
        .mapToInt(id -> id)
        .toArray();
  }

  public int[] jobsInGroup(@Nullable String group) {
    return jobIds(job -> Objects.equals(group, job.properties().get(JobProperties.GROUP)));
  }

  public int[] jobsWithTag(String tag) {
    return jobIds(job -> JobProperties.tags(job.properties()).contains(tag));
  }

  public int[] activeJobs() {
    return jobIds(job -> job.status() == JobExecutionStatus.RUNNING);
  }

  public synchronized int[] activeStages() {
    return activeStages.stream().mapToInt(id -> id).toArray();
  }

  public synchronized @Nullable SparkJobInfo job(int id) {
    return jobs.get(id);
  }

  public synchronized @Nullable SparkStageInfo stage(int id) {
    return stages.get(id);
  }

  public synchronized int tasksRunningOn(String executorId) {
    return (int)
        running.values().stream().filter(task -> task.executorId().equals(executorId)).count();
  }
}
