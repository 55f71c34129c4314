package dev.heddle.libraries.connectors

import java.nio.file.Path
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.mapred.JobConf
import org.apache.spark.sql.SparkSession
import org.apache.spark.util.SerializableConfiguration
import scala.collection.JavaConverters._

/** Prints where the Hadoop configurations of a context and a session depart from Hadoop's own. */
object HadoopSettings extends Program {

  /** Heddle makes the local file system and HDFS quicker, and each application has its own id. */
  private val OwnAffair = "fs.file.impl|dfs.client.block.write.locateFollowingBlock.*|spark.*"

  override protected def run(spark: SparkSession, scratch: Path, none: Seq[String]): Unit = {
    // This also adds MapReduce's defaults to every configuration, which happens sooner or later.
    new JobConf()
    def show(name: String, configuration: Configuration): Unit = {
      val usual = new Configuration()
      configuration.asScala.toSeq
        .filter(entry => usual.getRaw(entry.getKey) != entry.getValue)
        .filterNot(_.getKey.matches(OwnAffair))
        .map(entry => s"$name ${entry.getKey}=${entry.getValue.replace(scratch.toString, "")}")
        .sorted
        .foreach(println)
    }
    val context = spark.sparkContext
    show("context", context.hadoopConfiguration)
    spark.sql("SET set.in.session=yes")
    show("session", spark.sessionState.newHadoopConf())
    show("later", context.hadoopConfiguration)
    val shipped = context.broadcast(new SerializableConfiguration(context.hadoopConfiguration))
    show("task", context.parallelize(Seq(1), 1).map(_ => shipped.value).first().value)
  }
}
