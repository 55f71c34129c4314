package dev.heddle.libraries

import java.nio.file.{Files, Paths}
import org.apache.spark.sql.SparkSession

/**
 * Runs Spark's libraries and prints what they give. The arguments are a scratch directory and the
 * parts to run, each as `Part[:check,check...][@manner]`. A check may be a range, such as `0-9`.
 */
object LibraryTour {
  private val parts: Map[String, Part] = Seq(
    GraphTour,
    StatisticsTour,
    ModelTour,
    FeatureTour,
    PipelineTour,
    QueryTour,
    DatasetTour,
    AdaptiveTour,
    SessionTour,
    EventTour,
    Provenance,
    FailureTour,
    FileTour,
    JdbcTour,
    Tpch,
    Tpcds,
    RandomFrames,
    Overflow,
    SpeculativeWrite
  ).map(part => part.getClass.getSimpleName.stripSuffix("$") -> part).toMap

  private val Request = """(\w+):?([\w,-]*)@?(\w*)""".r
  private val Span = """(\d+)-(\d+)""".r

  def main(arguments: Array[String]): Unit = {
    val scratch = Files.createDirectories(Paths.get(arguments.head).toAbsolutePath)
    val spark = SparkSession
      .builder()
      .appName("libraries")
      .config("spark.sql.warehouse.dir", s"file:$scratch/warehouse")
      .config("spark.sql.session.timeZone", "UTC")
      .getOrCreate()
    spark.sparkContext.setCheckpointDir(s"file:$scratch/checkpoints")
    try
      arguments.tail.foreach {
        case request @ Request(name, checks, manner) if parts.contains(name) =>
          println(s"== $request")
          val session = spark.newSession()
          SparkSession.setActiveSession(session)
          val directory = Files.createTempDirectory(scratch, name)
          new Visit(session, directory, selection(checks), Manner.named(manner)).make(parts(name))
        case other => sys.error(s"$other names none of ${parts.keys.toSeq.sorted.mkString(", ")}")
      }
    finally spark.stop()
  }

  private def selection(checks: String): Seq[String] =
    checks.split(',').toSeq.filter(_.nonEmpty).flatMap {
      case Span(first, last) => (first.toInt to last.toInt).map(_.toString)
      case name => Seq(name)
    }
}
