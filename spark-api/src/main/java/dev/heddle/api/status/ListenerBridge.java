package dev.heddle.api.status;

import dev.heddle.api.context.LocalProperties;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventListener;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.task.Figures;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.SparkListenerUnpersistRDD;
import org.apache.spark.scheduler.TaskInfo;

/**
 * Turns the driver's events into Spark's, each once for all listeners, and only if one would hear
 * it. It runs on the event bus's thread.
 */
final class ListenerBridge implements EventListener {
  private final ApplicationEvents application;
  private final Collection<ListenerQueue> queues;
  private final Map<Integer, Event.JobStarted> jobs = new TreeMap<>();
  private final Map<Integer, StageProgress> stages = new HashMap<>();

  /** The audience of the events being posted now. It takes over when the bus delivers them. */
  private volatile Audience expected = Audience.of(List.of());

  private Audience audience = expected;

  /** Other threads may add queues to the collection. */
  ListenerBridge(SparkContext context, Collection<ListenerQueue> queues) {
    this.application = new ApplicationEvents(context);
    this.queues = queues;
  }

  Audience expected() {
    return expected;
  }

  void expect(Audience next) {
    expected = next;
  }

  void admit(Audience next) {
    audience = next;
    queues.forEach(queue -> queue.setMembers(next.in(queue)));
  }

  /** Tells listeners that are about to join of the application's start and its executors. */
  void brief(Audience newcomers, List<Event> present) {
    admit(newcomers);
    present.forEach(this::onEvent);
    afterEvents();
  }

  @Override
  public boolean wantsTasks() {
    return expected.wantsTasks();
  }

  @Override
  public boolean wantsDetails() {
    return expected.wantsDetails();
  }

  @Override
  public boolean isPrompt() {
    return expected.isPrompt();
  }

  @Override
  public void afterEvents() {
    queues.forEach(ListenerQueue::flush);
  }

  @Override
  public boolean awaitHeard(long deadline) throws InterruptedException {
    for (ListenerQueue queue : queues) {
      if (!queue.awaitHeard(deadline)) {
        return false;
      }
    }
    return true;
  }

  private void tell(Callback callback, Event source, Supplier<SparkListenerEvent> maker) {
    if (audience.heard().contains(callback)) {
      SparkListenerEvent event = maker.get();
      for (ListenerQueue queue : queues) {
        queue.offer(callback, event, source);
      }
    }
  }

  @Override
  public void onEvent(Event event) {
    if (event instanceof Event.TaskStarted started) {
      Event.Task task = started.task();
      tell(
          Callback.TASK_START,
          event,
          () ->
              new SparkListenerTaskStart(
                  task.stageId(), task.stageAttempt(), new TaskInfo(task, null, List::of)));
    } else if (event instanceof Event.TaskEnded ended) {
      taskEnded(ended);
    } else if (event instanceof Event.Posted posted) {
      SparkListenerEvent own = (SparkListenerEvent) posted.event();
      tell(Callback.of(own), event, () -> own);
    } else {
      onJobEvent(event);
      onApplicationEvent(event);
    }
  }

  private void onJobEvent(Event event) {
    if (event instanceof Event.StageSubmitted submitted) {
      StageProgress run = new StageProgress(submitted.stage(), submitted.time());
      stages.put(submitted.stage().id(), run);
      tell(
          Callback.STAGE_SUBMITTED,
          event,
          () ->
              new SparkListenerStageSubmitted(run.describe(null), propertiesOf(submitted.stage())));
    } else if (event instanceof Event.StageCompleted completed) {
      tell(
          Callback.STAGE_COMPLETED,
          event,
          () -> new SparkListenerStageCompleted(runOf(completed.stage()).describe(completed)));
      stages.remove(completed.stage().id());
    } else if (event instanceof Event.JobStarted started) {
      jobs.put(started.jobId(), started);
      tell(
          Callback.JOB_START,
          event,
          () ->
              new SparkListenerJobStart(
                  started.jobId(),
                  started.time(),
                  ScalaCollections.list(
                      started.listed().stream().map(stage -> runOf(stage).describe(null)).toList()),
                  LocalProperties.copyOf(started.properties())));
    } else if (event instanceof Event.JobEnded ended) {
      jobs.remove(ended.jobId());
      tell(
          Callback.JOB_END,
          event,
          () ->
              new SparkListenerJobEnd(
                  ended.jobId(),
                  ended.time(),
                  ended.error().get() instanceof Exception error
                      ? new JobFailed(error)
                      : JobSucceeded$.MODULE$));
    } else if (event instanceof Event.DatasetReleased released) {
      tell(
          Callback.UNPERSIST_RDD, event, () -> new SparkListenerUnpersistRDD(released.datasetId()));
    }
  }

  private void onApplicationEvent(Event event) {
    if (event instanceof Event.ExecutorLaunched launched) {
      application.launched(launched);
    } else if (event instanceof Event.ExecutorFailed failed) {
      application.forget(failed.executorId());
    } else if (event instanceof Event.ExecutorAdded added) {
      tell(Callback.EXECUTOR_ADDED, event, () -> application.added(added));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      application.forget(removed.executorId());
      tell(
          Callback.EXECUTOR_REMOVED,
          event,
          () ->
              new SparkListenerExecutorRemoved(
                  removed.time(), removed.executorId(), removed.reason()));
    } else if (event instanceof Event.ApplicationStarted started) {

      tell(Callback.APPLICATION_START, event, () -> application.start(started));
    } else if (event instanceof Event.ApplicationEnded ended) {
      tell(Callback.APPLICATION_END, event, () -> new SparkListenerApplicationEnd(ended.time()));
      queues.forEach(ListenerQueue::close);
    }
  }

  private StageProgress runOf(Event.Stage stage) {
    StageProgress running = stages.get(stage.id());
    return running == null ? new StageProgress(stage, null) : running;
  }

  private void taskEnded(Event.TaskEnded ended) {
    Figures figures = TaskEndings.figures(ended);
    Event.Task task = ended.task();
    boolean detailed = audience.wantsDetails();
    List<Event.Addition> additions = detailed ? ended.additions().get() : List.of();
    StageProgress run = detailed ? stages.get(task.stageId()) : null;
    Figures sum =
        run == null || run.attempt() != task.stageAttempt() ? figures : run.add(figures, additions);
    tell(
        Callback.TASK_END,
        ended,
        () ->
            TaskEndings.describe(
                ended, figures, () -> AccumulableInfos.ofTask(task, additions, figures, sum)));
  }

  /** The properties of the oldest job that needs the stage. */
  private Properties propertiesOf(Event.Stage stage) {
    for (Event.JobStarted job : jobs.values()) {
      for (Event.Stage needed : job.stages()) {
        if (needed.id() == stage.id()) {
          return LocalProperties.copyOf(job.properties());
        }
      }
    }
    return new Properties();
  }
}
