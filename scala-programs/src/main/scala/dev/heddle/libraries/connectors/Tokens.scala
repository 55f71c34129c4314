package dev.heddle.libraries.connectors

import dev.heddle.scalaprograms.Patience
import java.nio.file.Path
import org.apache.hadoop.security.UserGroupInformation
import org.apache.spark.sql.SparkSession
import scala.collection.JavaConverters._

/** Shows the tokens that tasks have. With an argument, it also waits for HBase's to be replaced. */
object Tokens extends Program {
  override protected def configure(builder: SparkSession.Builder, scratch: Path) =
    builder.enableHiveSupport()

  override protected def run(spark: SparkSession, scratch: Path, waits: Seq[String]): Unit = {
    def ofTasks() = spark.sparkContext
      .parallelize(Seq(1), 1)
      .flatMap { _ =>
        UserGroupInformation.getCurrentUser.getCredentials.getAllTokens.asScala
          .map(token => token.getKind.toString -> token.encodeToUrlString)
      }
      .collect()
    check("tokens")(ofTasks().map(_._1).sorted)
    script(spark, "metastore")("SHOW DATABASES")
    if (waits.nonEmpty) {
      val first = ofTasks().toMap.apply("HBASE_AUTH_TOKEN")
      Patience.until(ofTasks().toMap.apply("HBASE_AUTH_TOKEN") != first)
      println("replaced")
    }
  }
}
