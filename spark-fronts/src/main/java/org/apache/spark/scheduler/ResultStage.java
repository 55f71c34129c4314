package org.apache.spark.scheduler;

import dev.heddle.driver.events.Event;
import org.apache.spark.TaskContext;
import scala.Function2;
import scala.collection.Iterator;

/** The stage that runs a job's action. */
public class ResultStage extends Stage {
  ResultStage(Event.JobStarted job, Event.Stage stage) {
    super(job, stage);
  }

  /**
   * Tools look into this function's fields. It cannot be called, since only tasks have the action.
   */
  public Function2<TaskContext, Iterator<?>, Object> func() {
    return (task, records) -> {
      throw new UnsupportedOperationException("On Heddle, only its tasks can run a stage's action");
    };
  }
}
