package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark.SparkContext

/** The context's members that make RDDs from collections, or that run jobs. */
object SourceTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    show("parallelize")(context.parallelize(1 to 10, 3))
  }
}
