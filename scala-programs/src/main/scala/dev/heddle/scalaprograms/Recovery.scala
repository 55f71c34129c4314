package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report.show
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}
import org.apache.spark.{SparkContext, Success, TaskContext}

/** Caches own RDDs that read a shuffle, and loses the executor that holds a part of each. */
object Recovery {
  def main(arguments: Array[String]): Unit = {
    val context = new SparkContext()
    val written = new AtomicInteger
    context.addSparkListener(new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        if (end.taskType == "ShuffleMapTask" && end.reason == Success) written.incrementAndGet()
    })
    val squares = new Squares(context, 8).map(_.swap)
    val kept = new Reversed(Gathered(squares, Remainder(4))).cache()
    val before = kept.collect().toList
    val after = kept
      .mapPartitions { rows =>
        val task = TaskContext.get()
        if (task.partitionId() == 0 && task.attemptNumber() + task.stageAttemptNumber() == 0)
          Runtime.getRuntime.halt(137)
        rows
      }
      .collect()
      .toList
    show("rows, and their sum")((after.size, after.map(_._1).sum))
    show("as before")(after == before)
    context.stop()
    show("written again")(written.get > squares.getNumPartitions)
  }
}
