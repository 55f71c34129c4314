package org.apache.spark.scheduler;

import dev.heddle.driver.events.Event;

/** A stage that writes a shuffle. */
public class ShuffleMapStage extends Stage {
  ShuffleMapStage(Event.JobStarted job, Event.Stage stage) {
    super(job, stage);
  }
}
