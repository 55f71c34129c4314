package dev.heddle.api.control;

import dev.heddle.scheduler.model.Claimant;
import dev.heddle.scheduler.model.SchedulerConfig;
import dev.heddle.scheduler.model.StageAttempt;
import org.apache.spark.scheduler.Schedulable;
import org.apache.spark.scheduler.SchedulingMode$;
import scala.Enumeration;

/** A pool or a stage that competes for slots, as Spark's {@code Schedulable}. */
record PoolStatus(
    String name,
    Enumeration.Value schedulingMode,
    int weight,
    int minShare,
    int runningTasks,
    int priority,
    int stageId)
    implements Schedulable {
  static Schedulable of(Claimant claimant) {
    SchedulingMode$ modes = SchedulingMode$.MODULE$;
    SchedulerConfig.Pool pool = claimant.pool();
    StageAttempt stage = claimant.stage();
    return new PoolStatus(
        claimant.name(),
        stage != null ? modes.NONE() : pool.fair() ? modes.FAIR() : modes.FIFO(),
        pool.weight(),
        pool.minShare(),
        claimant.runningTasks(),
        stage == null ? 0 : stage.job().id(),
        stage == null ? -1 : stage.stage().id());
  }
}
