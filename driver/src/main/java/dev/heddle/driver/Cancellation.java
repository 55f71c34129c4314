package dev.heddle.driver;

import dev.heddle.driver.events.Event;
import dev.heddle.scheduler.model.Failure;
import java.util.List;
import java.util.function.Consumer;

/**
 * Cancels running jobs, without waiting. A stage that another job shares goes on. Each reason,
 * which may be empty, ends the message with which the jobs fail.
 */
public final class Cancellation {
  private final SchedulerLoop loop;
  private final Jobs jobs;

  Cancellation(SchedulerLoop loop, Jobs jobs) {
    this.loop = loop;
    this.jobs = jobs;
  }

  public void job(int jobId, String reason) {
    jobs.cancel(job -> job.id() == jobId, reason);
  }

  /** Cancels every job that needs the stage. */
  public void stage(int stageId, String reason) {
    String cause = "because Stage " + stageId + " was cancelled " + reason;
    loop.post(
        scheduler -> {
          for (int jobId : scheduler.dag().jobsNeeding(stageId)) {
            scheduler.dag().failJob(jobId, Failure.cancellation(jobId, cause));
          }
        });
  }

  public void group(String group, String reason) {
    jobs.cancel(
        job -> group.equals(job.properties().get(JobProperties.GROUP)),
        "part of cancelled job group " + group + " " + reason);
  }

  public void groupAndItsLaterJobs(String group, String reason) {
    jobs.bar(group);
    group(group, reason);
  }

  /** Cancels the jobs with a tag, and tells {@code cancelled} on the scheduler's thread. */
  public void tag(String tag, String reason, Consumer<List<Event.JobStarted>> cancelled) {
    jobs.cancel(
        job -> JobProperties.tags(job.properties()).contains(tag),
        "part of cancelled job tags " + tag + " " + reason,
        cancelled);
  }

  public void all() {
    jobs.cancel(job -> true, "as part of cancellation of all jobs");
  }
}
