package org.apache.spark.scheduler;

import dev.heddle.api.context.LocalProperties;
import dev.heddle.driver.events.Event;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;

/** A running job, as SQL and lineage tools see it. */
public class ActiveJob {
  private final Event.JobStarted job;

  ActiveJob(Event.JobStarted job) {
    this.job = job;
  }

  public int jobId() {
    return job.jobId();
  }

  public Properties properties() {
    return LocalProperties.copyOf(job.properties());
  }

  /** The stage that is no other's parent. */
  public Stage finalStage() {
    Set<Integer> parents = new HashSet<>();
    job.stages().forEach(stage -> parents.addAll(stage.parentIds()));
    return Stage.of(
        job,
        job.stages().stream()
            .filter(stage -> !parents.contains(stage.id()))
            .max(Comparator.comparingInt(Event.Stage::id))
            .orElseThrow());
  }

  public int numPartitions() {
    return finalStage().numTasks();
  }
}
