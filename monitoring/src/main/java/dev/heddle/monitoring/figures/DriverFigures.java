package dev.heddle.monitoring.figures;

import com.codahale.metrics.Counter;
import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventListener;
import dev.heddle.metrics.MetricsConfiguration;
import dev.heddle.metrics.NamedFigures;
import dev.heddle.metrics.Reporting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.metrics.source.Source;

/** Counts jobs, stages, tasks and executors under Spark's names, and reports them until the end. */
public final class DriverFigures implements EventListener {
  /** A running job, and those of its stages that have not been submitted since it started. */
  private record Job(long start, List<Integer> stageIds, Map<Integer, Event.Stage> unsubmitted) {}

  private final NamedFigures status = new NamedFigures("appStatus");
  private final Counter succeededJobs = status.counter("jobs.succeededJobs");
  private final Counter failedJobs = status.counter("jobs.failedJobs");
  private final Counter completedStages = status.counter("stages.completedStages");
  private final Counter failedStages = status.counter("stages.failedStages");
  private final Counter skippedStages = status.counter("stages.skippedStages");
  private final Counter completedTasks = status.counter("tasks.completedTasks");
  private final Counter failedTasks = status.counter("tasks.failedTasks");
  private final Counter killedTasks = status.counter("tasks.killedTasks");
  private final Counter skippedTasks = status.counter("tasks.skippedTasks");
  private final Map<Integer, Job> jobs = new ConcurrentHashMap<>();
  private final Set<Integer> runningStages = ConcurrentHashMap.newKeySet();

  /** Stages whose last attempt failed, and that a job still needs. */
  private final Set<Integer> stagesToRetry = ConcurrentHashMap.newKeySet();

  private final Set<String> executors = ConcurrentHashMap.newKeySet();
  private final AtomicLong allJobs = new AtomicLong();
  private final AtomicLong lastJobMillis = new AtomicLong();
  private final Reporting reporting;

  /** Starts the sinks. The caller makes this a listener of the driver. */
  public DriverFigures(
      MetricsConfiguration configuration, Settings settings, Driver driver, ClassLoader loader) {
    List<Source> sources = new ArrayList<>();
    sources.add(status.gauge("jobDuration", lastJobMillis::get));
    sources.add(
        new NamedFigures("DAGScheduler")
            .gauge("job.allJobs", allJobs::get)
            .gauge("job.activeJobs", jobs::size)
            .gauge("stage.runningStages", runningStages::size)
            .gauge("stage.failedStages", stagesToRetry::size)
            .gauge("stage.waitingStages", this::waitingStages));
    sources.add(new StorageFigures(driver).source());
    if (settings.get(DynamicAllocationSettings.ENABLED)) {
      sources.add(
          new NamedFigures("ExecutorAllocationManager")
              .gauge("executors.numberAllExecutors", executors::size));
    }
    driver.localExecutor().ifPresent(executor -> sources.add(executor.startFigures()));
    reporting =
        Reporting.start(configuration, settings, driver.applicationId(), "driver", loader, sources);
  }

  /** An unsubmitted stage counts as waiting if a parent runs or waits. Otherwise it is skipped. */
  private long waitingStages() {
    Map<Integer, Event.Stage> parentsFirst = new TreeMap<>();
    jobs.values().forEach(job -> parentsFirst.putAll(job.unsubmitted()));
    Set<Integer> waiting = new HashSet<>();
    for (Event.Stage stage : parentsFirst.values()) {
      if (stage.parentIds().stream()
          .anyMatch(id -> runningStages.contains(id) || waiting.contains(id))) {
        waiting.add(stage.id());
      }
    }
    return waiting.size();
  }

  @Override
  public void onEvent(Event event) {
    if (event instanceof Event.TaskEnded ended) {
      Event.TaskEnding ending = ended.ending();
      (ending.isFailure() ? failedTasks : ending.isWithdrawal() ? killedTasks : completedTasks)
          .inc();
    } else if (event instanceof Event.JobStarted started) {
      jobStarted(started);
    } else if (event instanceof Event.JobEnded ended) {
      jobEnded(ended);
    } else if (event instanceof Event.StageSubmitted submitted) {
      int id = submitted.stage().id();
      runningStages.add(id);
      stagesToRetry.remove(id);
      jobs.values().forEach(job -> job.unsubmitted().remove(id));
    } else if (event instanceof Event.StageCompleted completed) {
      runningStages.remove(completed.stage().id());
      (completed.failure() == null ? completedStages : failedStages).inc();
      if (completed.failure() != null
          && jobs.values().stream()
              .anyMatch(job -> job.stageIds().contains(completed.stage().id()))) {
        stagesToRetry.add(completed.stage().id());
      }
    } else if (event instanceof Event.ExecutorAdded added) {
      executors.add(added.executorId());
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executors.remove(removed.executorId());
    } else if (event instanceof Event.ApplicationEnded) {
      reporting.stop();
    }
  }

  private void jobStarted(Event.JobStarted started) {
    Job job =
        new Job(
            started.time(),
            started.stages().stream().map(Event.Stage::id).toList(),
            new ConcurrentHashMap<>());
    started.stages().forEach(stage -> job.unsubmitted().put(stage.id(), stage));
    job.unsubmitted().keySet().removeAll(runningStages);
    jobs.put(started.jobId(), job);
    allJobs.incrementAndGet();
  }

  private void jobEnded(Event.JobEnded ended) {
    Job job = jobs.remove(ended.jobId());
    if (job != null) {
      (ended.failure() == null ? succeededJobs : failedJobs).inc();
      lastJobMillis.set(ended.time() - job.start());
      skippedStages.inc(job.unsubmitted().size());
      job.unsubmitted().values().forEach(stage -> skippedTasks.inc(stage.taskCount()));
      stagesToRetry.removeAll(job.stageIds());
    }
  }
}
