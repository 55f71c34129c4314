package dev.heddle.scalaprograms

import org.apache.hadoop.mapred.JobConf
import org.apache.spark.SparkContext
import org.apache.spark.rdd.RDD

/** Spark 3.5 has none of these members of the Hadoop RDDs and of futures. */
object VersionedFiles {
  def tolerance(context: SparkContext, job: () => JobConf): Unit = ()

  def reasons(endless: RDD[Int]): Unit = ()
}
