package dev.heddle.benchmarks.heavy

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import scala.collection.mutable

/** Corrects search terms by edit distance to a dictionary, and remembers each correction. */
object Spelling extends RddJob {
  private val DictionarySize = 20000
  private val CacheSize = 20000

  private def distance(first: String, second: String): Int = {
    var previous = Array.range(0, second.length + 1)
    for (row <- 1 to first.length) {
      val current = new Array[Int](second.length + 1)
      current(0) = row
      for (column <- 1 to second.length) {
        val change = if (first(row - 1) == second(column - 1)) 0 else 1
        current(column) =
          (previous(column - 1) + change).min(previous(column) + 1).min(current(column - 1) + 1)
      }
      previous = current
    }
    previous.last
  }

  def run(data: Data): AnyRef = {
    val dictionary =
      data.context.sc.broadcast(Vector.tabulate(DictionarySize)(word).groupBy(_.takeRight(2)))
    val terms = generate(data, 800000) { (_, random) =>
      val term = word(Data.skewed(random, DictionarySize))
      if (random.nextInt(4) > 0) term
      else term.updated(random.nextInt(term.length), ('a' + random.nextInt(26)).toChar)
    }
    val corrected = terms.mapPartitions { partition =>
      val cache = mutable.LinkedHashMap.empty[String, Option[String]]
      partition.flatMap { term =>
        if (cache.size > CacheSize) cache -= cache.head._1
        cache.getOrElseUpdate(
          term,
          dictionary.value.get(term.takeRight(2)).map(_.minBy(distance(term, _)))
        )
      }
    }
    val counts = corrected.map((_, 1)).reduceByKey(_ + _)
    (digest(counts), counts.map(_.swap).top(3).toList)
  }
}
