package dev.heddle.scalaexamples

import java.util.Locale
import org.apache.spark.{SparkConf, SparkContext}

/**
 * Prints the commonest words of some text files. Arguments: input, and optionally a directory for
 * all counts.
 */
object WordCount {
  private val BetweenWords = "[^\\p{L}\\p{M}\\p{N}]+".r
  private val Shown = 10

  def main(args: Array[String]): Unit = {
    if (args.length < 1 || args.length > 2) {
      Console.err.println("Usage: WordCount INPUT [OUTPUT]")
      sys.exit(2)
    }
    val context = new SparkContext(new SparkConf().setAppName("WordCount"))
    val counts = context
      .textFile(args(0))
      .flatMap(line => BetweenWords.split(line.toLowerCase(Locale.ROOT)))
      .filter(_.nonEmpty)
      .map(word => (word, 1L))
      .reduceByKey(_ + _)
    val commonestFirst = Ordering.by[(String, Long), (Long, String)](pair => (-pair._2, pair._1))
    for ((word, count) <- counts.takeOrdered(Shown)(commonestFirst)) {
      println(f"$count%8d $word")
    }
    for (output <- args.lift(1)) {
      counts.map { case (word, count) => s"$word\t$count" }.saveAsTextFile(output)
    }
    context.stop()
  }
}
