package dev.heddle.monitoring.state;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that monitoring knows of an application. The event thread changes it and other threads read
 * it, each while holding this object's lock.
 */
public final class ApplicationState {
  public final Settings settings;
  public final Totals totals = new Totals();
  public final Executors executors = new Executors();
  public final Caches caches = new Caches();
  public final Queries queries = new Queries();
  public final Findings findings = new Findings();

  /** By id, oldest first. */
  public final Map<Integer, JobState> runningJobs = new LinkedHashMap<>();

  public final Deque<JobState> endedJobs = new ArrayDeque<>();

  /** By id, oldest first. A stage runs one attempt at a time. */
  public final Map<Integer, StageState> runningStages = new LinkedHashMap<>();

  public final Deque<StageState> endedStages = new ArrayDeque<>();

  public String id = "";
  public long start;

  /** 0 while the application runs. */
  public long end;

  /** Meaningful only once the application has ended. */
  public Fate fate = Fate.STOPPED;

  /** What the program's main threw. */
  public @Nullable String failure;

  /** Why executors are slow to come. Null once one has been launched. */
  public @Nullable String wait;

  public int jobCount;
  public int failedJobCount;
  public int cancelledJobCount;
  public int stageCount;

  private final int taskCpus;

  /** The sum of the time for which each slot has existed, up to the time {@link #counted}. */
  private long slotMillis;

  private long counted;

  public ApplicationState(Settings settings) {
    this.settings = settings;
    this.taskCpus = settings.get(ResourceSettings.TASK_CPUS);
  }

  public void apply(Event event) {
    if (event instanceof Event.TaskStarted started) {
      taskStarted(started.task());
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else {
      slotMillis = slotMillis(event.time());
      counted = event.time();
      queries.apply(event);
      applyToJobs(event);
      applyToCluster(event);
    }
  }

  /** Takes the lock itself. */
  public synchronized void conclude(Fate known, @Nullable String thrown) {
    fate = known;
    failure = thrown == null ? null : Excerpts.ofTrace(thrown);
  }

  private void taskStarted(Event.Task task) {
    totals.running++;
    executors.taskStarted(task);
    StageState stage = stageOf(task);
    if (stage != null) {
      stage.totals.running++;
    }
  }

  private void taskEnded(Event.TaskEnded ended) {
    totals.add(ended);
    executors.taskEnded(ended);
    StageState stage = stageOf(ended.task());
    if (stage != null) {
      stage.add(ended);
    }
    for (int index = 0; index < ended.cached().size(); index++) {
      caches.stored(ended.task().executorId(), ended.cached().get(index));
    }
  }

  /** The stage attempt that ran the task, which may have ended. Null if it is no longer kept. */
  private @Nullable StageState stageOf(Event.Task task) {
    StageState stage = runningStages.get(task.stageId());
    if (stage != null && stage.ran(task)) {
      return stage;
    }
    for (Iterator<StageState> earlier = endedStages.descendingIterator(); earlier.hasNext(); ) {
      stage = earlier.next();
      if (stage.ran(task)) {
        return stage;
      }
    }
    return null;
  }

  /** A stage's running attempt, or else its last one if that failed and a job still needs it. */
  public Optional<StageState> unfinishedStage(int id) {
    StageState running = runningStages.get(id);
    if (running != null) {
      return Optional.of(running);
    }
    boolean needed =
        runningJobs.values().stream()
            .flatMap(job -> job.stages.stream())
            .anyMatch(stage -> stage.id() == id);
    return endedStages.stream()
        .filter(ended -> needed && ended.stage.id() == id)
        .reduce((earlier, later) -> later)
        .filter(last -> last.failure != null);
  }

  private void applyToJobs(Event event) {
    if (event instanceof Event.JobStarted started) {
      jobCount++;
      runningJobs.put(started.jobId(), new JobState(started));
    } else if (event instanceof Event.JobEnded ended) {
      jobEnded(ended.jobId(), ended.time(), ended.failure());
    } else if (event instanceof Event.StageSubmitted submitted) {
      stageSubmitted(submitted);
    } else if (event instanceof Event.StageCompleted completed) {
      stageCompleted(completed.stage(), completed.time(), completed.failure());
    }
  }

  private void jobEnded(int jobId, long time, @Nullable String failure) {
    JobState job = runningJobs.remove(jobId);
    if (job != null) {
      job.end = time;
      job.failure = failure == null ? null : Excerpts.ofTrace(failure);
      failedJobCount += job.hasFailed() ? 1 : 0;
      cancelledJobCount += job.status() == Status.CANCELLED ? 1 : 0;
      remember(endedJobs, job);
    }
  }

  private void stageSubmitted(Event.StageSubmitted submitted) {
    StageState stage = new StageState(submitted.stage(), submitted.time());
    if (!runningStages.isEmpty()) {
      // Marking the first is enough: if several are running, all are marked already.
      runningStages.values().iterator().next().overlapped = true;
      stage.overlapped = true;
    }
    stageCount++;
    runningStages.put(submitted.stage().id(), stage);
    caches.stageSubmitted(submitted.stage());
  }

  private void stageCompleted(Event.Stage completed, long time, @Nullable String failure) {
    StageState stage = runningStages.remove(completed.id());
    if (stage != null) {
      stage.complete(time, failure);
      remember(endedStages, stage);
      if (failure == null) {
        findings.examine(stage, completed.datasets(), executors.liveSlots());
      } else {
        findings.examineUnfinished(stage, executors.runningTasks());
      }
      stage.slowest = null;
    }
  }

  private static <T> void remember(Deque<T> history, T item) {
    history.add(item);
    if (history.size() > Excerpts.HISTORY) {
      history.remove();
    }
  }

  private void applyToCluster(Event event) {
    if (event instanceof Event.ExecutorLaunched launched) {
      executors.launched(launched);
      wait = null;
    } else if (event instanceof Event.Waiting waiting) {
      wait = waiting.explanation();
    } else if (event instanceof Event.PartitionEvicted evicted) {
      caches.evicted(evicted.executorId(), evicted.block());
    } else if (event instanceof Event.ExecutorAdded added) {
      executors.added(added, taskCpus);
    } else if (event instanceof Event.ExecutorFailed failed) {
      executors.removed(failed.executorId(), failed.time(), failed.diagnostics(), true);
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executors.removed(removed.executorId(), removed.time(), removed.reason(), false);
      caches.executorRemoved(removed.executorId());
    } else if (event instanceof Event.DatasetReleased released) {
      caches.released(released.datasetId());
    } else if (event instanceof Event.ApplicationStarted started) {
      id = started.applicationId();
      start = started.time();
    } else if (event instanceof Event.ApplicationEnded) {
      applicationEnded(event.time());
    }
  }

  /** Marks whatever is still running as cut short. */
  private void applicationEnded(long time) {
    end = time;
    for (StageState stage : List.copyOf(runningStages.values())) {
      stageCompleted(stage.stage, end, Status.CUT_SHORT);
    }
    for (int jobId : List.copyOf(runningJobs.keySet())) {
      jobEnded(jobId, end, Status.CUT_SHORT);
    }
    totals.cutShort();
    for (StageState stage : endedStages) {
      stage.totals.cutShort();
    }
    for (ExecutorState executor : executors.all()) {
      executor.totals.cutShort();
    }
  }

  private long slotMillis(long now) {
    return slotMillis + executors.liveSlots() * (now - counted);
  }

  /** The share of the slots' time so far in which they ran tasks. */
  public double utilization(long now) {
    long busyMillis = totals.runNanos / 1_000_000;
    for (ExecutorState executor : executors.all()) {
      for (StreamRow slot : executor.slots) {
        busyMillis += slot.running == null ? 0 : now - slot.running.launchTime();
      }
    }
    return Math.min(1, (double) busyMillis / Math.max(1, slotMillis(now)));
  }

  /** What is worth the user's attention, costliest first. */
  public List<Finding> findings(long now) {
    List<Finding> found = findings.including(runningStages.values(), executors.runningTasks(), now);
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Yarn) {
      Findings.idleness(now - start, slotMillis(now), utilization(now), settings)
          .ifPresent(found::add);
    }
    return found;
  }
}
