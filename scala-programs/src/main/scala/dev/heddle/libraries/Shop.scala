package dev.heddle.libraries

import org.apache.spark.sql.functions._
import org.apache.spark.sql.{DataFrame, SparkSession}

/** Small tables for the tours of SQL. Both are also views of their session. */
final class Shop(spark: SparkSession) {
  import spark.implicits._

  val sales: DataFrame = spark
    .range(0, 600, 1, 3)
    .select(
      $"id",
      when($"id" % 37 =!= 0, $"id" * 7 % 45).cast("int").as("customer"),
      element_at(typedLit(Seq("wool", "silk", "flax", "jute")), ($"id" % 11 % 4 + 1).cast("int"))
        .as("fibre"),
      ($"id" * 31 % 997 / 4).cast("decimal(9,2)").as("price"),
      date_add(lit("2024-02-20").cast("date"), ($"id" % 20).cast("int")).as("day")
    )

  val customers: DataFrame = spark
    .range(5, 55, 1, 2)
    .select(
      $"id".cast("int").as("customer"),
      concat(lit("näme "), $"id".cast("string")).as("name"),
      ($"id" % 4).cast("int").as("region")
    )

  sales.createOrReplaceTempView("sales")
  customers.createOrReplaceTempView("customers")
}
