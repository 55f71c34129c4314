package org.apache.spark.scheduler;

import dev.heddle.api.status.Listeners;
import dev.heddle.driver.JobProperties;
import dev.heddle.driver.events.Event;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import scala.collection.mutable.HashMap;

/** What SQL and lineage tools ask of the scheduler. */
public class DAGScheduler {
  private final SparkContext context;

  public DAGScheduler(SparkContext context) {
    this.context = context;
  }

  public DAGSchedulerEventProcessLoop eventProcessLoop() {
    return DAGSchedulerEventProcessLoop.INSTANCE;
  }

  /**
   * A copy. For a listener that is being told of a job's start, it has that job even if it has
   * ended.
   */
  public HashMap<Object, ActiveJob> jobIdToActiveJob() {
    HashMap<Object, ActiveJob> jobs = new HashMap<>();
    context
        .application()
        .driver()
        .runningJobs()
        .forEach(job -> jobs.put(job.jobId(), new ActiveJob(job)));
    Event.JobStarted announced = Listeners.jobBeingAnnounced();
    if (announced != null) {
      jobs.put(announced.jobId(), new ActiveJob(announced));
    }
    return jobs;
  }

  /** The running jobs of each query, as a copy. */
  public ConcurrentHashMap<Object, Set<ActiveJob>> activeQueryToJobs() {
    ConcurrentHashMap<Object, Set<ActiveJob>> queries = new ConcurrentHashMap<>();
    for (Event.JobStarted job : context.application().driver().runningJobs()) {
      Long query = JobProperties.query(job.properties());
      if (query != null) {
        queries.computeIfAbsent(query, id -> new HashSet<>()).add(new ActiveJob(job));
      }
    }
    return queries;
  }

  /** Nothing is kept for a query, and its jobs may outlive it, as on Spark. */
  public void cleanupQueryJobs(long queryId) {}
}
