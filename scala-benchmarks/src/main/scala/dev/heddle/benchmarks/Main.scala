package dev.heddle.benchmarks

import dev.heddle.examples.benchmark.{Job, Timing}

/**
 * Times the objects that the arguments name. It links to none of them, so that a job on the RDD API
 * does not borrow Spark's libraries for the sake of the others.
 */
object Main {
  def main(arguments: Array[String]): Unit =
    Timing.run(
      arguments,
      name => Class.forName(name + "$").getField("MODULE$").get(null).asInstanceOf[Job]
    )
}
