package dev.heddle.scalaprograms

import org.apache.spark.SparkContext

/** Fails in a task, after a shuffle. A test knows the numbers of these lines. */
object Mistake {
  def main(arguments: Array[String]): Unit = {
    val context = new SparkContext()
    val pairs = new Squares(context, 2).map(_.swap)
    val sums = pairs.reduceByKey(_ + _)
    try sums.keys.map(100 / _).count()
    finally context.stop()
  }
}
