package dev.heddle.libraries.connectors

import dev.heddle.scalaprograms.Report
import java.nio.file.{Files, Path}
import org.apache.spark.sql.SparkSession

/**
 * Uses Hive's tables and functions, through the metastore that hive-site.xml names. With a jar that
 * holds the function `udf.Shout` it makes every check, and without one only the first few.
 */
object HiveTour extends Program {
  override protected def configure(builder: SparkSession.Builder, scratch: Path) =
    builder.enableHiveSupport()

  override protected def run(spark: SparkSession, scratch: Path, jar: Seq[String]): Unit = {
    spark.sql(s"CREATE DATABASE shop LOCATION 'file:$scratch/shop'")
    spark.sql("USE shop")
    spark
      .range(0, 60, 1, 3)
      .selectExpr(
        "CAST(id AS INT) id",
        "IF(id % 11 = 0, NULL, concat('näme ', id % 7)) name",
        "CAST(id / 8 AS DECIMAL(8, 3)) price",
        "date_add(DATE'2020-02-27', CAST(id % 3 AS INT)) day",
        "array(id, id % 2) tags",
        "IF(id = 5, NULL, concat('r', id % 2)) region"
      )
      .createTempView("source")
    check("site")(spark.sparkContext.hadoopConfiguration.get("hive.exec.dynamic.partition.mode"))
    dynamicPartitions(spark, "TEXTFILE")
    script(spark, "input file")(
      """SELECT DISTINCT region, regexp_extract(input_file_name(), '/(region=[^/]*)/part-', 1),
        input_file_block_start() >= 0, input_file_block_length() > 0 FROM by_textfile"""
    )
    if (jar.nonEmpty) {
      spark.conf.set("spark.sql.hive.convertMetastoreOrc", "false")
      spark.conf.set("spark.sql.hive.convertMetastoreParquet", "false")
      Seq("ORC", "PARQUET").foreach(dynamicPartitions(spark, _))
      Seq("TEXTFILE", "ORC", "PARQUET", "SEQUENCEFILE", "RCFILE", "AVRO").foreach(managed(spark, _))
      spark.conf.unset("spark.sql.hive.convertMetastoreOrc")
      spark.conf.unset("spark.sql.hive.convertMetastoreParquet")
      otherTables(spark, scratch)
      functions(spark, jar.head)
    }
    spark.sql("DROP DATABASE shop CASCADE")
    check("files left")(Files.exists(scratch.resolve("shop")))
  }

  private def dynamicPartitions(spark: SparkSession, format: String): Unit = {
    val table = s"by_${format.toLowerCase}"
    script(spark, s"$format partitions")(
      s"""CREATE TABLE $table (id INT, name STRING) PARTITIONED BY (region STRING) STORED AS $format;
        INSERT INTO $table PARTITION (region) SELECT id, name, region FROM source;
        INSERT OVERWRITE TABLE $table PARTITION (region) SELECT -id, name, 'r1' FROM source WHERE id < 4;
        SHOW PARTITIONS $table"""
    )
    script(spark, s"$format by partition")(
      s"SELECT region, count(name), sum(id) FROM $table GROUP BY region"
    )
    script(spark, s"$format pruned")(s"SELECT * FROM $table WHERE region = 'r1'")
  }

  private def managed(spark: SparkSession, format: String): Unit =
    script(spark, s"$format managed")(
      s"""CREATE TABLE in_$format STORED AS $format AS SELECT * FROM source WHERE id < 30;
        INSERT INTO in_$format SELECT * FROM source WHERE id > 50;
        SELECT *, input_file_name() LIKE '%/in_${format.toLowerCase}/%' FROM in_$format"""
    )

  private def otherTables(spark: SparkSession, scratch: Path): Unit = {
    val outside = Files.createDirectories(scratch.resolve("outside/year=2020")).getParent
    Files.writeString(outside.resolve("year=2020/rows"), "id,name\n1,one\n2,\\N\nx,three\n")
    script(spark, "external")(
      s"""CREATE EXTERNAL TABLE outside (id INT, name STRING) PARTITIONED BY (year INT)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'file:$outside';
        MSCK REPAIR TABLE outside;
        ALTER TABLE outside ADD PARTITION (year = 2021);
        INSERT INTO outside PARTITION (year = 2022) VALUES (4, 'four');
        SELECT * FROM outside"""
    )
    Files.delete(outside.resolve("year=2021"))
    Report.refused("missing folder", "does not exist")(spark.table("outside").collect())
    spark.sql("DROP TABLE outside")
    check("external files stay")(Files.exists(outside.resolve("year=2020/rows")))
    script(spark, "loaded through a serde")(
      s"""CREATE TABLE loaded (id STRING, name STRING)
        ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
        WITH SERDEPROPERTIES ('input.regex' = '([0-9]+),(.*)');
        LOAD DATA LOCAL INPATH '$outside/year=2020/rows' INTO TABLE loaded;
        SELECT * FROM loaded"""
    )
    script(spark, "converted and joined")(
      """ANALYZE TABLE in_orc COMPUTE STATISTICS;
        SELECT o.id, p.price, t.region FROM in_orc o JOIN in_parquet p USING (id)
        JOIN by_textfile t USING (id)"""
    )
    check("bucketed") {
      spark.table("source").write.bucketBy(2, "id").partitionBy("day").saveAsTable("bucketed")
      spark.table("bucketed").where("day = '2020-02-29'")
    }
    script(spark, "compressed")(
      """SET hive.exec.compress.output=true;
        SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
        CREATE TABLE packed STORED AS TEXTFILE AS SELECT id FROM source;
        SET hive.exec.compress.output=false;
        SELECT right(input_file_name(), 3) ending, sum(id) FROM packed GROUP BY ending"""
    )
    check("directory") {
      spark.sql(s"INSERT OVERWRITE DIRECTORY 'file:$scratch/out' STORED AS ORC SELECT 1 a")
      spark.read.orc(s"file:$scratch/out")
    }
    script(spark, "after the last file")(
      """SELECT id, input_file_name() LIKE 'file:%'
        FROM (SELECT /*+ COALESCE(1) */ id FROM packed WHERE id % 20 = 0 SORT BY id)"""
    )
    script(spark, "cached")("CACHE TABLE in_textfile; SELECT max(day) FROM in_textfile")
    Report.refused("failed insert", "stop here") {
      spark.sql("INSERT INTO packed SELECT IF(id = 59, raise_error('stop here'), id) FROM source")
    }
    script(spark, "after the failure")("SELECT count(*) FROM packed")
  }

  private def functions(spark: SparkSession, jar: String): Unit = {
    val hives = "org.apache.hadoop.hive.ql.udf.generic"
    script(spark, "Hive's functions")(
      s"""CREATE TEMPORARY FUNCTION loud AS '$hives.GenericUDFUpper';
        CREATE TEMPORARY FUNCTION usual AS '$hives.GenericUDAFAverage';
        CREATE TEMPORARY FUNCTION each AS '$hives.GenericUDTFExplode';
        SELECT loud(name), usual(tag) FROM in_avro LATERAL VIEW each(tags) AS tag GROUP BY name"""
    )
    script(spark, "function from a jar")(
      s"""CREATE FUNCTION shout AS 'udf.Shout' USING JAR '$jar';
        SELECT shout(name), count(*) FROM in_textfile GROUP BY 1"""
    )
    script(spark.newSession(), "in another session")("SELECT shop.shout(id) FROM shop.packed")
    script(spark, "transform")(
      """SELECT TRANSFORM (id, name) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
        USING 'cat' AS (a, b) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
        FROM in_rcfile WHERE id < 3"""
    )
  }
}
