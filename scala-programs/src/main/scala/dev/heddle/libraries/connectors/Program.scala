package dev.heddle.libraries.connectors

import dev.heddle.libraries.Exact
import dev.heddle.scalaprograms.Report
import java.nio.file.{Files, Path, Paths}
import org.apache.spark.sql.SparkSession

/** A program that sets its session up in its own way. Its first argument is a scratch directory. */
abstract class Program {
  protected def configure(builder: SparkSession.Builder, scratch: Path): SparkSession.Builder =
    builder

  protected def run(spark: SparkSession, scratch: Path, arguments: Seq[String]): Unit

  protected def check(name: String)(value: => Any): Unit = Report.show(name)(Exact(value))

  /** Runs the statements, which semicolons divide, and prints the rows of the last. */
  protected def script(spark: SparkSession, name: String)(statements: String): Unit =
    check(name)(statements.split(';').map(spark.sql(_)).last)

  def main(arguments: Array[String]): Unit = {
    val scratch = Files.createDirectories(Paths.get(arguments.head).toAbsolutePath)
    val builder = SparkSession
      .builder()
      .config("spark.sql.warehouse.dir", s"file:$scratch/warehouse")
      .config("spark.sql.session.timeZone", "UTC")
      .config("spark.sql.shuffle.partitions", "3")
    val spark = configure(builder, scratch).getOrCreate()
    try run(spark, scratch, arguments.toSeq.tail)
    finally spark.stop()
  }
}
