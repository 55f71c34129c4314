package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.JobSpec;
import java.util.LinkedHashSet;
import java.util.Set;

/** A job from its submission to its end. */
final class ActiveJob {
  final JobSpec spec;
  final ResultStage finalStage;

  /** The unfinished stages that wait or run for this job. */
  final Set<Stage> stages = new LinkedHashSet<>();

  ActiveJob(JobSpec spec, ResultStage finalStage) {
    this.spec = spec;
    this.finalStage = finalStage;
  }
}
