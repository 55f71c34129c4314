package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.Success$;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Listeners, the status tracker, groups, tags and cancellation. */
public final class JobTour {
  private JobTour() {}

  /** Named by spark.extraListeners. */
  public static final class Lifetime extends SparkListener {
    static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @Override
    public void onApplicationStart(SparkListenerApplicationStart event) {
      EVENTS.add("started " + event.appName() + " " + event.appId().isDefined());
    }

    @Override
    public void onApplicationEnd(SparkListenerApplicationEnd event) {
      EVENTS.add("ended");
    }
  }

  /** Notes events, in the order in which they come. */
  private static final class Recorder extends SparkListener {
    private final List<Object> events = new CopyOnWriteArrayList<>();
    private final Semaphore ended = new Semaphore(0);

    @Override
    public void onJobStart(SparkListenerJobStart event) {
      events.add(
          all(
              "job",
              event.jobId(),
              event.stageInfos().size(),
              event.stageIds().size(),
              event.properties().get("spark.job.description")));
    }

    @Override
    public void onStageSubmitted(SparkListenerStageSubmitted event) {
      events.add(
          all(
              "stage",
              event.stageInfo().numTasks(),
              event.stageInfo().parentIds().size(),
              event.properties().get("spark.jobGroup.id")));
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
      events.add(
          all(
              event.taskType(),
              event.reason().toString(),
              event.reason() == Success$.MODULE$,
              event.taskInfo().status(),
              event.taskInfo().executorId(),
              event.taskInfo().duration() >= 0,
              event.taskMetrics().shuffleWriteMetrics().recordsWritten()));
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted event) {
      events.add(
          all(
              event.stageInfo().getStatusString(),
              event.stageInfo().taskMetrics().shuffleReadMetrics().recordsRead()));
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd event) {
      events.add(all(event.jobResult().toString(), event.jobResult() == JobSucceeded$.MODULE$));
      ended.release();
    }
  }

  static void run(JavaSparkContext context) throws Exception {
    Recorder recorder = new Recorder();
    context.sc().addSparkListener(recorder);
    context.setJobGroup("first", "replaced");
    context.setJobDescription("described");
    context.setCallSite("somewhere");
    context.parallelize(range(6), 2).repartition(3).count();
    recorder.ended.acquire();
    context.sc().removeSparkListener(recorder);
    context.clearCallSite();
    context.clearJobGroup();
    show("events", () -> recorder.events);
    JavaSparkStatusTracker tracker = context.statusTracker();
    await(
        () ->
            tracker.getJobInfo(0) != null
                && tracker.getJobInfo(0).status() == JobExecutionStatus.SUCCEEDED);
    SparkStageInfo last =
        tracker.getStageInfo(Arrays.stream(tracker.getJobInfo(0).stageIds()).max().orElseThrow());
    show(
        "status",
        () ->
            all(
                tracker.getJobIdsForGroup("first"),
                tracker.getActiveJobIds(),
                tracker.getActiveStageIds(),
                tracker.getJobInfo(99),
                tracker.getExecutorInfos().length,
                last.name(),
                last.numTasks(),
                last.numCompletedTasks(),
                last.numFailedTasks(),
                last.currentAttemptId()));
    context.addJobTag("a");
    context.addJobTag("b");
    context.removeJobTag("a");
    show("tags", () -> context.getJobTags());
    refused("bad tag", "tag", () -> context.addJobTag("a,b"));
    context.setJobGroup("doomed", "to be cancelled", false);
    context.setInterruptOnCancel(true);
    cancel(context, "part of cancelled job group doomed", job -> context.cancelJobGroup("doomed"));
    cancel(context, "too slow", job -> context.cancelJobGroup("doomed", "too slow"));
    cancel(context, "part of cancelled job tags b", job -> context.cancelJobsWithTag("b"));
    cancel(context, "too late", job -> context.cancelJobsWithTag("b", "too late"));
    cancel(context, "cancellation of all jobs", job -> context.cancelAllJobs());
    cancel(context, "cancelled", job -> context.sc().cancelJob(job.jobIds().get(0)));
    cancel(context, "", job -> job.cancel(true));
    context.clearJobTags();
    context.clearJobGroup();
    show("cleared", () -> all(context.getJobTags(), context.getLocalProperty("spark.jobGroup.id")));
  }

  private static void cancel(
      JavaSparkContext context, String words, Consumer<JavaFutureAction<?>> canceller)
      throws Exception {
    JavaFutureAction<Void> job =
        context.parallelize(range(1), 1).foreachAsync(n -> new CountDownLatch(1).await());
    JavaSparkStatusTracker tracker = context.statusTracker();
    await(
        () ->
            Arrays.stream(tracker.getActiveStageIds())
                .anyMatch(stage -> tracker.getStageInfo(stage).numActiveTasks() == 1));
    canceller.accept(job);
    refused("cancelled", words, () -> job.get());
    await(
        () ->
            tracker.getJobInfo(job.jobIds().get(0)).status() == JobExecutionStatus.FAILED
                && tracker.getActiveStageIds().length == 0);
    show("after cancelling", () -> all(job.isDone(), job.isCancelled()));
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(5);
    }
  }
}
