package dev.heddle.scalaprograms

import org.apache.spark.SparkContext

/** Stands in for the calls of what Spark 3.5's contexts lack. */
object OnlyInSpark4 {
  def onTheDriver(context: SparkContext): Unit = ()
  def inTasks(context: SparkContext): Unit = ()
}
