package dev.heddle.scalaexamples

import org.apache.spark.sql.SparkSession
import scala.util.Random

/** Estimates pi by throwing darts at a square. Argument: the number of tasks, 10 by default. */
object Pi {
  private val DartsATask = 1000000

  def main(args: Array[String]): Unit = {
    val tasks = args.headOption.fold(10)(_.toInt)
    val session = SparkSession.builder().appName("Pi").getOrCreate()
    val hits = session.sparkContext
      .parallelize(0 until tasks, tasks)
      .map { seed =>
        val random = new Random(seed)
        (1 to DartsATask).count(_ => math.hypot(random.nextDouble(), random.nextDouble()) <= 1)
      }
      .sum()
    println(s"Pi is roughly ${4 * hits / tasks / DartsATask}")
    session.stop()
  }
}
