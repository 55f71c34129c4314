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
   * Exists because tools inspect the function's fields. Calling it fails: only tasks have the
   * action.
   */
  public Function2<TaskContext, Iterator<?>, Object> func() {
    return (task, records) -> {
      throw new UnsupportedOperationException("On Heddle, only its tasks can run a stage's action");
    };
  }
}
