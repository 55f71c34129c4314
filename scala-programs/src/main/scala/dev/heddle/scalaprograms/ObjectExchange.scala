package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD
import scala.collection.mutable
import scala.reflect.ClassTag

/**
 * Saves object files in the first directory, and prints what those in each directory hold. Another
 * engine may have written the others.
 */
object ObjectExchange {
  case class Sale(item: String, price: BigDecimal, note: Option[String])
  case object Closed

  def main(directories: Array[String]): Unit = {
    val context = new SparkContext(new SparkConf().setAppName("object files"))
    def exchange[T: ClassTag](name: String, rows: RDD[T]): Unit = {
      rows.saveAsObjectFile(s"${directories.head}/$name")
      for (directory <- directories) show(name) {
        val read = context.objectFile[T](s"$directory/$name").collect()
        require(sorted(read.toSeq) == sorted(rows.collect().toSeq), s"$directory/$name differs")
        sorted(read.toSeq)
      }
    }
    val numbers = context.parallelize(1 to 24, 2)
    val pairs = numbers.keyBy(n => 32 - Integer.numberOfLeadingZeros(n))
    exchange("ints", numbers)
    exchange("arrays", numbers.map(_.toDouble).glom())
    exchange(
      "cases",
      numbers.map(n => Sale(s"item $n", BigDecimal(n) / 4, Some("odd").filter(_ => n % 2 == 1)))
    )
    exchange("singletons", numbers.map(n => if (n > 2) Right(n) else Left(Closed)))
    exchange("tuples", numbers.map(n => ((n, n * 0.5), s"$n", n.toLong)))
    exchange(
      "collections",
      numbers.map(n => (List(n), Vector(n), Map(n -> Set(n)), mutable.ArrayBuffer(n), 1 to n % 3))
    )
    exchange("groups", pairs.groupByKey(2))
    exchange("cogroups", pairs.cogroup(pairs.filter(_._2 % 5 == 0).mapValues(_.toString), 2))
    context.stop()
  }
}
