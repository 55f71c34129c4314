package dev.heddle.benchmarks

import dev.heddle.examples.benchmark.{Data, Job}
import java.math.MathContext
import java.util.SplittableRandom
import org.apache.spark.rdd.RDD
import _root_.scala.reflect.ClassTag

/** A job in Scala, with helpers that generate its input and summarise its answer. */
abstract class RddJob extends Job {
  private val Syllables = for (first <- "bdfgklmnprstvz"; second <- "aeiou") yield s"$first$second"

  /** Makes `count` records, times the scale. `mapPartitions` gives the Java RDD a class tag. */
  def generate[T: ClassTag](data: Data, count: Int)(make: (Long, SplittableRandom) => T): RDD[T] =
    data.generate[T](count, make(_, _)).rdd.mapPartitions(records => records)

  def lines(data: Data, input: String): RDD[String] =
    data.context.sc.textFile(data.input(input), Data.PARTITIONS)

  def pick[T](random: SplittableRandom, choices: T*): T = choices(random.nextInt(choices.size))

  /** A different word for each number. */
  def word(number: Int): String = {
    val last = Syllables(number % Syllables.size)
    if (number < Syllables.size) last else word(number / Syllables.size) + last
  }

  /** Words of which, as in real text, a few are far more frequent than the rest. */
  def words(random: SplittableRandom, count: Int): Vector[String] =
    Vector.fill(count)(word(Data.skewed(random, 50000)))

  def digest[T](records: RDD[T]): Long = Data.digest(records.toJavaRDD())

  /** Rounds to four digits, so that the order of a sum's terms does not change the answer. */
  def rounded(value: Double): Double = BigDecimal(value).round(new MathContext(4)).toDouble
}
