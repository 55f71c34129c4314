package dev.heddle.libraries

import org.apache.spark.sql.functions._

/**
 * Queries over `spark.programs.megabytes` of rows. Each must spill, and prints how many megabytes
 * it accounts for.
 */
object Overflow extends Part {
  private val RowBytes = 1024
  private val RowsInMegabyte = 1024.0

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val count = (spark.conf.get("spark.programs.megabytes").toLong * RowsInMegabyte).toLong
    def text(id: String) = repeat(lpad(hex(xxhash64(col(id))), 16, "0"), RowBytes / 16)
    def rows(count: Long) = spark.range(0, count, 1, 8).select($"id", text("id").as("text"))
    def spills(name: String)(accounted: => Long): Unit =
      check(name)(Manner.spilling(context)(accounted) / RowsInMegabyte)
    spark.conf.set("spark.sql.shuffle.partitions", "2")

    spills("sort") {
      val runs = rows(count)
        .orderBy("text")
        .as[(Long, String)]
        .mapPartitions { sorted =>
          val texts = sorted.map(_._2).buffered
          val first = if (texts.hasNext) texts.head else sys.error("The partition is empty")
          val (last, length) = texts.foldLeft(("", 0L)) { case ((previous, seen), text) =>
            require(previous < text, "The rows are out of order")
            (text, seen + 1)
          }
          Iterator((first, last, length))
        }
        .collect()
      require(runs.zip(runs.tail).forall { case (before, after) => before._2 < after._1 })
      runs.map(_._3).sum
    }
    spills("aggregation") {
      // Each text comes twice, far apart.
      rows(count / 2)
        .union(rows(count / 2))
        .groupBy("text")
        .agg(sum(lit(1L)).as("copies"), max("id").as("id"))
        .filter($"copies" === 2 && $"text" === text("id"))
        .count() * 2
    }
    spills("join") {
      val other = rows(count / 2).select((lit(count / 2 - 1) - $"id").as("id"), $"text".as("other"))
      rows(count / 2)
        .join(other.hint("merge"), "id")
        .withColumn("mirror", lit(count / 2 - 1) - $"id")
        // One condition on both sides keeps both texts in the shuffle.
        .filter(concat($"text", $"other") === concat(text("id"), text("mirror")))
        .count() * 2
    }
  }
}
