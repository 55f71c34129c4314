package dev.heddle.libraries

import dev.heddle.scalaprograms.Report
import java.nio.file.Path
import org.apache.spark.SparkContext
import org.apache.spark.sql.SparkSession
import scala.collection.mutable

/** Named checks that stand alone. What they share is lazy, so that one check costs little. */
trait Part {
  def run(visit: Visit): Unit
}

/**
 * One run of a part, in a session of its own.
 *
 * @param selection
 *   the checks to make, where none means all
 */
final class Visit(
    val spark: SparkSession,
    val scratch: Path,
    val selection: Seq[String],
    manner: Manner
) {
  private val made = mutable.Set[String]()

  def context: SparkContext = spark.sparkContext

  def make(part: Part): Unit = {
    spark.conf.set("spark.sql.shuffle.partitions", "4")
    manner.during(this)(part.run(this))
    val unknown = selection.filterNot(made)
    require(unknown.isEmpty, s"The part has no check called ${unknown.mkString(" or ")}")
  }

  /** Prints one line, if the check is selected. */
  def check(name: String)(value: => Any): Unit =
    if (selection.isEmpty || selection.contains(name)) {
      require(made.add(name), s"Two checks are called $name")
      val start = System.nanoTime()
      Report.show(name) {
        manner.beforeCheck(this)
        Exact(value)
      }
      System.err.println(s"$name took ${(System.nanoTime() - start) / 1000000} ms")
    }

  /** A path in the scratch directory, which every executor sees since they share a machine. */
  def path(name: String): String = s"file:$scratch/$name"

  def withSettings[T](settings: (String, Any)*)(body: => T): T = {
    val before = spark.conf.getAll
    settings.foreach { case (key, value) => spark.conf.set(key, value.toString) }
    try body
    finally
      settings.foreach { case (key, _) =>
        before.get(key).fold(spark.conf.unset(key))(spark.conf.set(key, _))
      }
  }
}
