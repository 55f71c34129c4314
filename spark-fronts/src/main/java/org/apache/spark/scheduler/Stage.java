package org.apache.spark.scheduler;

import dev.heddle.driver.events.Event;
import dev.heddle.types.bridge.ScalaCollections;
import org.apache.spark.rdd.RDD;

/** A stage of an {@link ActiveJob}. */
public abstract class Stage {
  private final Event.JobStarted job;
  private final Event.Stage stage;

  Stage(Event.JobStarted job, Event.Stage stage) {
    this.job = job;
    this.stage = stage;
  }

  static Stage of(Event.JobStarted job, Event.Stage stage) {
    return stage.writesShuffle() ? new ShuffleMapStage(job, stage) : new ResultStage(job, stage);
  }

  public int id() {
    return stage.id();
  }

  public String name() {
    return stage.callSite();
  }

  public int numTasks() {
    return stage.taskCount();
  }

  public RDD<?> rdd() {
    if (job.datasets().get(id()) instanceof RDD<?> last) {
      return last;
    }
    throw new IllegalStateException("The program no longer has the RDD of stage " + id());
  }

  public scala.collection.immutable.List<Stage> parents() {
    return ScalaCollections.list(
        job.stages().stream()
            .filter(other -> stage.parentIds().contains(other.id()))
            .map(parent -> of(job, parent))
            .toList());
  }
}
