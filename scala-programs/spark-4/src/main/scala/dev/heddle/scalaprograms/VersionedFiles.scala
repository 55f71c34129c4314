package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import org.apache.hadoop.io.{LongWritable, Text}
import org.apache.hadoop.mapred.{FileInputFormat, JobConf, TextInputFormat}
import org.apache.hadoop.mapreduce.lib.input.{TextInputFormat => NewText}
import org.apache.spark.SparkContext
import org.apache.spark.rdd.{HadoopRDD, NewHadoopRDD, RDD}
import org.apache.spark.util.SerializableConfiguration
import scala.concurrent.Await
import scala.concurrent.duration._

/** The members of the Hadoop RDDs and of futures that only Spark 4 has. */
object VersionedFiles {
  def tolerance(context: SparkContext, job: () => JobConf): Unit = {
    val (key, value) = (classOf[LongWritable], classOf[Text])
    val absent = job()
    FileInputFormat.setInputPaths(
      absent,
      FileInputFormat.getInputPaths(absent).head.suffix("-absent")
    )
    val shared = context.broadcast(new SerializableConfiguration(absent))
    def inputs(damage: Boolean, missing: Boolean) = Seq(
      new HadoopRDD(
        context,
        shared,
        None,
        classOf[TextInputFormat],
        key,
        value,
        1,
        damage,
        missing
      ),
      new NewHadoopRDD(context, classOf[NewText], key, value, absent, damage, missing)
    )
    show("missing and ignored")(inputs(false, true).map(_.count()))
    inputs(true, false).foreach(input => refused("missing", "does not exist")(input.count()))
  }

  def reasons(endless: RDD[Int]): Unit = {
    val count = endless.countAsync()
    count.cancel(Some("for want of time"))
    refused("with a reason", "cancelled for want of time")(Await.result(count, 5.minutes))
  }
}
