package dev.heddle.benchmarks.scala

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import java.util.SplittableRandom
import scala.util.hashing.MurmurHash3

/** Finds articles that are nearly the same: MinHash proposes pairs, and two joins check them. */
object NearDuplicates extends RddJob {
  final case class Band(index: Int, hashes: Vector[Int])

  private def bands(shingles: Set[Int]): Iterator[Band] =
    Vector
      .tabulate(12)(seed => shingles.iterator.map(MurmurHash3.mix(seed, _)).min)
      .grouped(3)
      .zipWithIndex
      .map { case (hashes, index) => Band(index, hashes) }

  def run(data: Data): AnyRef = {
    val stories = data.scaled(300000)
    val articles = generate(data, 150000) { (number, random) =>
      val story = words(new SplittableRandom(random.nextInt(stories)), 30)
      (number, story.updated(random.nextInt(story.size), word(random.nextInt(500))).mkString(" "))
    }
    val shingled = articles
      .mapValues(_.split(' ').sliding(3).map(_.mkString(" ").hashCode).toSet)
      .cache()
    val candidates = shingled
      .flatMap { case (id, shingles) => bands(shingles).map((_, id)) }
      .groupByKey()
      .flatMap { case (_, ids) =>
        for (first <- ids; second <- ids if first < second) yield (first, second)
      }
      .distinct()
    val similar = candidates
      .join(shingled)
      .map { case (first, (second, shingles)) => (second, (first, shingles)) }
      .join(shingled)
      .collect {
        case (second, ((first, ours), theirs))
            if (ours & theirs).size > 0.7 * (ours | theirs).size =>
          (first, second)
      }
    digest(similar).toString
  }
}
