package dev.heddle.fronts.release;

import dev.heddle.api.context.LocalProperties;
import dev.heddle.driver.Cancellation;
import dev.heddle.driver.events.AttemptAware;
import dev.heddle.driver.events.Event;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.CancelledJobInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LastAttemptAccumulator;
import scala.collection.immutable.Seq;
import scala.concurrent.Future;
import scala.concurrent.Promise;
import scala.concurrent.Promise$;

/** The calls into classes that Spark 3.5 lacks. */
public final class Spark4 {
  private Spark4() {}

  public static Future<Seq<CancelledJobInfo>> cancelTagged(
      Cancellation cancellation, String tag, String reason) {
    Promise<Seq<CancelledJobInfo>> promise = Promise$.MODULE$.apply();
    cancellation.tag(
        tag,
        reason,
        jobs ->
            promise.success(
                ScalaCollections.list(
                    jobs.stream()
                        .map(
                            job ->
                                new CancelledJobInfo(
                                    job.jobId(), LocalProperties.copyOf(job.properties())))
                        .toList())));
    return promise.future();
  }

  /** Observed metrics and counts of changed rows take only the last attempt of each partition. */
  public static void noteAttempt(
      Object original, AccumulatorV2<?, ?> copy, AttemptAware.Origin origin) {
    if (original instanceof LastAttemptAccumulator<?, ?, ?> tracked) {
      Event.Task task = origin.task();

      tracked.mergeLastAttempt(
          copy,
          (RDD<?>) origin.dataset(),
          new TaskInfo(task, null, List::of),
          task.stageId(),
          task.stageAttempt(),
          LocalProperties.copyOf(origin.properties()));
    }
  }
}
