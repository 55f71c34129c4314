package dev.heddle.libraries.connectors

import com.mongodb.spark.MongoSpark
import com.mongodb.spark.config.{ReadConfig, WriteConfig}
import java.nio.file.Path
import org.apache.spark.sql.SparkSession
import org.bson.Document

/**
 * Writes and reads the server at the argument's URI with MongoDB's connector, whose RDD is its own.
 */
object Documents extends Program {
  override protected def run(spark: SparkSession, scratch: Path, uri: Seq[String]): Unit = {
    val context = spark.sparkContext
    val options = Map(
      "uri" -> uri.head,
      "database" -> scratch.getFileName.toString,
      "collection" -> "items",
      "partitioner" -> "MongoPaginateByCountPartitioner",
      "partitionerOptions.numberOfPartitions" -> "4"
    )
    val items = context.parallelize(0 until 100, 3)
    MongoSpark.save(
      items.map(id => Document.parse(s"{_id: $id, shelf: ${id % 3}, name: 'item $id'}")),
      WriteConfig(options)
    )
    val read = MongoSpark.load(context, ReadConfig(options))
    check("partitions")(read.glom().map(_.length).collect())
    check("shuffled")(read.groupBy(_.getInteger("shelf")).mapValues(_.map(_.toJson).toSet))
    check("pipeline")(read.withPipeline(Seq(Document.parse("{$match: {shelf: 1}}"))).map(_.toJson))
    check("cached")(Seq.fill(2)(read.cache().take(3).map(_.toJson)))
    check("frame") {
      spark.read
        .format("mongo")
        .options(options)
        .schema("shelf INT, name STRING")
        .load()
        .where("shelf > 0")
        .groupBy("shelf")
        .count()
    }
  }
}
