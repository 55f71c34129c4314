package dev.heddle.fronts.release;

import dev.heddle.driver.events.AttemptAware;
import dev.heddle.driver.events.Event;
import java.util.List;
import java.util.Properties;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LastAttemptAccumulator;

/** The calls into classes that Spark 3.5 lacks. */
public final class Spark4 {
  private Spark4() {}

  /** Observed metrics and counts of changed rows take only the last attempt of each partition. */
  public static void noteAttempt(
      Object original, AccumulatorV2<?, ?> copy, AttemptAware.Origin origin) {
    if (original instanceof LastAttemptAccumulator<?, ?, ?> tracked) {
      Event.Task task = origin.task();
      Properties properties = new Properties();
      properties.putAll(origin.properties());
      tracked.mergeLastAttempt(
          copy,
          (RDD<?>) origin.dataset(),
          new TaskInfo(task, null, List.of()),
          task.stageId(),
          task.stageAttempt(),
          properties);
    }
  }
}
