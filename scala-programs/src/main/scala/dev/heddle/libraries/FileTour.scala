package dev.heddle.libraries

import java.nio.file.Files
import org.apache.spark.sql.execution.FileSourceScanExec
import org.apache.spark.sql.functions._
import org.apache.spark.sql.{DataFrame, DataFrameWriter, Row}
import scala.collection.JavaConverters._

/** Each format, in and out. A check's name is a format and a way to write it, as in `orc_modes`. */
object FileTour extends Part {
  private val Unique = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    def files(name: String) = {
      val root = scratch.resolve(name)
      val found = Files.walk(root).iterator.asScala.filter(Files.isRegularFile(_))
      found.map(root.relativize(_).toString.replaceAll(Unique, "ID")).toList.sorted
    }

    for (format <- Seq("parquet", "orc", "csv", "json", "text")) {
      // Text has one column, apart from those that name directories.
      val rows =
        if (format == "text") sales.select(concat_ws(",", $"id", $"day").as("value"), $"fibre")
        else sales.select("id", "customer", "price", "day", "fibre")
      val flat = if (format == "text") rows.drop("fibre") else rows
      def writer(of: DataFrame): DataFrameWriter[Row] = of.write.format(format)
      def stored(name: String, like: DataFrame) =
        (Exact(spark.read.format(format).schema(like.schema).load(path(name))), files(name))
      def way(way: String)(body: String => Any): Unit =
        check(s"${format}_$way")(body(s"${format}_$way"))

      way("modes") { name =>
        val results = Seq("ignore" -> 9, "append" -> 4, "ignore" -> 5, "overwrite" -> 2).map {
          case (mode, count) =>
            writer(flat.limit(count)).mode(mode).save(path(name))
            stored(name, flat)
        }
        (results, FailureTour.failure(writer(flat).mode("errorifexists").save(path(name))))
      }
      way("partitioned") { name =>
        writer(rows).partitionBy("fibre").option("maxRecordsPerFile", 40).save(path(name))
        stored(name, rows)
      }
      way("overwritten") { name =>
        writer(rows).partitionBy("fibre").save(path(name))
        Seq("dynamic", "static").map { mode =>
          writer(rows.filter($"fibre" === "silk").limit(3))
            .partitionBy("fibre")
            .option("partitionOverwriteMode", mode)
            .mode("overwrite")
            .save(path(name))
          stored(name, rows)
        }
      }
      way("bucketed") { name =>
        val key = flat.columns.head
        writer(flat).bucketBy(3, key).sortBy(key).option("path", path(name)).saveAsTable(name)
        val joined = spark.table(name).join(spark.table(name).hint("merge"), key)
        val result = Plans.having(joined) { case scan: FileSourceScanExec => scan.bucketedScan }
        spark.sql(s"DROP TABLE $name")
        (result, Plans.operators(joined).contains("Exchange"), files(name))
      }
      way("fileNames") { name =>
        writer(flat).option("compression", if (format == "orc") "zlib" else "gzip").save(path(name))
        spark.read
          .format(format)
          .load(path(name))
          .groupBy(
            regexp_replace(input_file_name(), s".*/|$Unique", ""),
            input_file_block_start(),
            input_file_name().endsWith($"_metadata.file_name")
          )
          .count()
      }
    }
    check("fileNameOfRdd") {
      sales.select("fibre").write.text(path("lines"))
      val lines = context.textFile(path("lines")).toDF()
      lines.groupBy(regexp_replace(input_file_name(), s".*/|$Unique", "")).count()
    }
    check("inference") {
      sales.write.option("header", true).csv(path("headed"))
      sales.select($"id", struct($"day", array($"price")).as("nested")).write.json(path("nested"))
      val csv = spark.read.option("header", true).option("inferSchema", true)
      Seq(
        csv.csv(path("headed")),
        csv.option("multiLine", true).csv(path("headed")),
        spark.read.json(path("nested"))
      ).map(rows => (rows.schema.toDDL, rows))
    }
    check("mergedSchemas") {
      sales.write.parquet(path("merged/side=sales"))
      customers.write.parquet(path("merged/side=customers"))
      withSettings("spark.sql.sources.parallelPartitionDiscovery.threshold" -> 1) {
        val merged = spark.read.option("mergeSchema", true).parquet(path("merged"))
        Exact(merged.select(merged.columns.sorted.map(col): _*))
      }
    }
    check("secondSourceApi") {
      withSettings("spark.sql.sources.useV1SourceList" -> "") {
        sales.write.mode("overwrite").orc(path("second"))
        (Exact(spark.read.orc(path("second")).filter($"price" > 200)), files("second"))
      }
    }
    check("empty") {
      sales.filter($"id" * $"id" < 0).repartition(3).write.parquet(path("empty"))
      (spark.read.parquet(path("empty")), files("empty"))
    }
    check("tables") {
      spark.sql("CREATE TABLE kept USING parquet PARTITIONED BY (fibre) AS SELECT * FROM sales")
      spark.sql("INSERT INTO kept SELECT id + 600, customer, price, day, fibre FROM sales")
      spark.sql("INSERT OVERWRITE kept PARTITION (fibre = 'silk') VALUES (1, 2, 3, NULL)")
      spark.sql("ALTER TABLE kept DROP PARTITION (fibre = 'jute')")
      spark.sql("ANALYZE TABLE kept COMPUTE STATISTICS FOR COLUMNS customer")
      try
        Seq("TABLE kept", "SHOW PARTITIONS kept", "DESCRIBE EXTENDED kept customer").map {
          statement => Exact(spark.sql(statement))
        }
      finally spark.sql("DROP TABLE kept")
    }
  }
}
