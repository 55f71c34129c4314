package dev.heddle.libraries

import org.apache.spark.mllib.linalg.{Vector, Vectors}
import org.apache.spark.mllib.regression.LabeledPoint
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{DataFrame, SparkSession}
import scala.util.Random

/**
 * Data to learn from. It has two partitions, whose partial sums give the same total whichever comes
 * first, so that results can be compared to the last digit.
 */
final class Observations(spark: SparkSession) {
  import spark.implicits._

  private val random = new Random(7)
  private val rows = Seq.tabulate(120) { id =>
    val kind = id % 3
    val values = Array.tabulate(3)(at => random.nextDouble() * 3 + (if (at == kind) 2 else 0))
    val target = 1 + 2 * values(0) + values(1) / 2 + random.nextDouble()
    (id, Vectors.dense(values), kind.toDouble, (kind min 1).toDouble, target)
  }

  /** The words' counts all differ, since Spark leaves the order of equally common words open. */
  private val words = random.shuffle(
    Seq("warp", "weft", "the", "loom", "reed", "yarn", "shed", "twill").zipWithIndex.flatMap {
      case (word, rank) => Seq.fill(10 + 5 * rank)(word)
    }
  )

  lazy val vectors: RDD[Vector] = spread(rows.map(_._2))
  lazy val threeClasses: RDD[LabeledPoint] = spread(rows.map(row => LabeledPoint(row._3, row._2)))
  lazy val twoClasses: RDD[LabeledPoint] = spread(rows.map(row => LabeledPoint(row._4, row._2)))
  lazy val targets: RDD[LabeledPoint] = spread(rows.map(row => LabeledPoint(row._5, row._2)))
  lazy val sentences: RDD[Seq[String]] = spread(words.grouped(5).toList)

  lazy val ratings: RDD[(Int, Int, Double)] = spread(
    for (user <- 0 until 12; item <- 0 until 9 if (user + item) % 4 != 0)
      yield (user, item, 1.0 + (user * item + user) % 5)
  )

  /** Two rings, with one weak link between them. */
  lazy val similarities: RDD[(Long, Long, Double)] = spread(
    (0L, 6L, 0.125) +: (for (first <- Seq(0L, 6L); step <- 0 until 6)
      yield (first + step, first + (step + 1) % 6, 1.0 + first))
  )

  lazy val frame: DataFrame =
    spread(rows.map { case (id, values, kind, label, target) =>
      val text = words.slice(id * 2, id * 2 + 2).mkString(" ")
      (id, values.asML, kind, label, target, Seq("red", "red", "blue", "grey")(id % 7 % 4), text)
    }).toDF("id", "features", "kind", "label", "target", "colour", "text")

  private def spread[T: reflect.ClassTag](values: Seq[T]): RDD[T] =
    spark.sparkContext.parallelize(values, 2).cache()
}
