package dev.heddle.libraries

import java.nio.file.{Files, Path, Paths}
import scala.collection.mutable

/**
 * Runs the queries of a benchmark over Parquet. The directory `spark.programs.benchmarks` holds
 * `NAME/QUERY.sql`, and in `NAME/tables` a `TABLE.csv` and a `TABLE.schema` for each table.
 */
sealed abstract class Benchmark(name: String) extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    val home = Paths.get(spark.conf.get("spark.programs.benchmarks"), name)
    val missing = mutable.SortedSet(names(home.resolve("tables"), ".schema"): _*)
    def load(table: String): Unit = {
      spark.read
        .schema(Files.readString(home.resolve(s"tables/$table.schema")))
        .option("sep", "|")
        .csv(s"file:$home/tables/$table.csv")
        .write
        .parquet(path(table))
      spark.read.parquet(path(table)).createTempView(table)
      missing -= table
    }

    spark.conf.unset("spark.sql.shuffle.partitions")
    // The tables are so small that every join would otherwise be a broadcast.
    spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "256k")
    // At this scale, some queries divide by zero.
    spark.conf.set("spark.sql.ansi.enabled", false)
    for (query <- names(home, ".sql"))
      check(query) {
        val text = Files.readString(home.resolve(s"$query.sql"))
        text.toLowerCase.split("\\W+").distinct.filter(missing).foreach(load)
        spark.sql(text).collect()
      }
  }

  private def names(directory: Path, suffix: String): Seq[String] =
    directory.toFile.list().toSeq.filter(_.endsWith(suffix)).map(_.stripSuffix(suffix)).sorted
}

object Tpch extends Benchmark("tpch")

object Tpcds extends Benchmark("tpcds")
