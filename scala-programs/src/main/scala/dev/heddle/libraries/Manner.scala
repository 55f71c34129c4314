package dev.heddle.libraries

import dev.heddle.scalaprograms.Patience
import java.util.concurrent.atomic.{AtomicInteger, AtomicLong}
import org.apache.spark.scheduler._
import org.apache.spark.{SparkContext, SparkEnv, Success}

/** A way to run a part that must not change what it prints. It fails if it had no effect. */
sealed class Manner {
  def during(visit: Visit)(part: => Unit): Unit = part

  def beforeCheck(visit: Visit): Unit = ()
}

object Manner {
  def named(name: String): Manner = name match {
    case "" => new Manner
    case "static" => new Static
    case "spilling" => new Spilling
    case "killing" => new Killing
  }

  /** Has the listener hear all that the body does. */
  def listening[T](context: SparkContext, listener: SparkListener)(body: => T): T = {
    context.addSparkListener(listener)
    try body
    finally context.removeSparkListener(listener)
  }

  /** Gives the body's value, and fails unless one of its tasks spilled. */
  def spilling[T](context: SparkContext)(body: => T): T = {
    val spilled = new AtomicLong
    val listener = new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        if (end.reason == Success) spilled.addAndGet(end.taskMetrics.diskBytesSpilled)
    }
    listening(context, listener) {
      val value = body
      Patience.until(spilled.get > 0)
      value
    }
  }

  private final class Static extends Manner {
    override def during(visit: Visit)(part: => Unit): Unit =
      visit.withSettings("spark.sql.adaptive.enabled" -> false)(part)
  }

  /** Makes windows, joins and aggregations go to disk after a few rows. */
  private final class Spilling extends Manner {
    override def during(visit: Visit)(part: => Unit): Unit = {
      val buffers = for {
        operator <- Seq("windowExec", "sortMergeJoinExec", "cartesianProductExec")
        (threshold, rows) <- Seq("in.memory" -> 8, "spill" -> 100)
      } yield s"spark.sql.$operator.buffer.$threshold.threshold" -> rows
      val aggregations = Seq(
        "spark.sql.objectHashAggregate.sortBased.fallbackThreshold" -> 8,
        "spark.sql.TungstenAggregate.testFallbackStartsAt" -> "20, 60"
      )
      visit.withSettings(buffers ++ aggregations: _*)(spilling(visit.context)(part))
    }
  }

  /**
   * In each check, kills an executor that has just written map output. They run on this machine.
   */
  private final class Killing extends Manner {
    @volatile private var processes = Map.empty[String, Long]
    private val mapTasksToGo = new AtomicInteger
    private val checks = new AtomicInteger
    private val lost = new AtomicInteger

    private val killer = new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        if (end.reason == Success && end.taskType == "ShuffleMapTask")
          processes.get(end.taskInfo.executorId).foreach { process =>
            if (mapTasksToGo.decrementAndGet() == 0)
              ProcessHandle.of(process).ifPresent(_.destroyForcibly())
          }

      override def onExecutorRemoved(removal: SparkListenerExecutorRemoved): Unit =
        lost.incrementAndGet()
    }

    override def during(visit: Visit)(part: => Unit): Unit = listening(visit.context, killer) {
      part
      Patience.until(lost.get > 0)
    }

    override def beforeCheck(visit: Visit): Unit = {
      mapTasksToGo.set(0)
      processes = visit.context
        .parallelize(1 to 8, 8)
        .map(_ => SparkEnv.get.executorId -> ProcessHandle.current().pid())
        .collect()
        .toMap - "driver"
      mapTasksToGo.set(1 + checks.getAndIncrement() % 6)
    }
  }
}
