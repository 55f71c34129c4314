package dev.heddle.scalaprograms

import java.nio.file.Path
import org.apache.spark.{SparkConf, SparkContext}

/** A part of the tour. It prints the same lines on every engine, master and number of JVMs. */
trait Part {

  /** Runs with the tour's shared context, which it must leave running. */
  def run(context: SparkContext, scratch: Path): Unit
}

/** A part that starts and stops contexts of its own, and so runs while there is no other. */
trait Standalone {
  def run(scratch: Path): Unit

  protected def withContext(settings: (String, String)*)(body: SparkContext => Unit): Unit = {
    val context = new SparkContext(new SparkConf().setAppName("tour").setAll(settings))
    try body(context)
    finally context.stop()
  }
}
