package org.apache.spark.programs

import java.util.Properties
import org.apache.spark.partial.ApproximateEvaluator
import org.apache.spark.rdd.RDD
import org.apache.spark.{ShuffleDependency, SparkContext, SparkEnv, TaskContext}
import scala.reflect.ClassTag

/** The calls that a program can write only from within Spark's package, as libraries do. */
object Insider {
  def read[K, C](
      shuffle: ShuffleDependency[K, _, C],
      from: Int,
      until: Int,
      task: TaskContext
  ): Iterator[(K, C)] = {
    val metrics = task.taskMetrics().createTempShuffleReadMetrics()
    SparkEnv.get.shuffleManager
      .getReader[K, C](shuffle.shuffleHandle, from, until, task, metrics)
      .read()
      .map(row => (row._1, row._2))
  }

  /** The size of each partition, by its number. */
  def approximateSizes(rdd: RDD[Int]): Map[Int, Int] = {
    val evaluator = new ApproximateEvaluator[Int, Map[Int, Int]] {
      private var sizes = Map[Int, Int]()
      def merge(partition: Int, size: Int): Unit = sizes += partition -> size
      def currentResult(): Map[Int, Int] = sizes
    }
    val size = (_: TaskContext, rows: Iterator[Int]) => rows.size
    rdd.context.runApproximateJob(rdd, size, evaluator, 60000).getFinalValue()
  }

  def readCheckpoint[T: ClassTag](rdd: RDD[T]): RDD[T] =
    rdd.context.checkpointFile[T](rdd.getCheckpointFile.get)

  def localProperties(context: SparkContext): Properties = context.localProperties.get

  def retag[T: ClassTag](rdd: RDD[_]): RDD[T] =
    rdd.asInstanceOf[RDD[T]].retag(implicitly[ClassTag[T]])
}
